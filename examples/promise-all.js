function wait(name, ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
  }).then(() => console.log(name));
}
async function inTurn() {
  await wait('in turn: rice', 400);
  await wait('in turn: eggs', 300);
  console.log('in turn: done');
}
async function together() {
  await Promise.all([
    wait('all: rice', 500),
    wait('all: eggs', 200),
  ]);
  console.log('all: done');
}
inTurn();
together();
