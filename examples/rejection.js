async function fail() {
  console.log('fail: start');
  throw new Error('no milk');
}

try {
  fail()
    .then(() => console.log('then'))
    .catch((e) => console.log('catch:', e.message))
    .finally(() => console.log('finally'));
} catch {
  console.log('the catch block');
}
Promise.resolve()
  .then(() => console.log('another promise'));
console.log('script end');
