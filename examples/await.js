async function cook() {
  console.log('cook: start');
  await boil();
  console.log('cook: after await');
}

async function boil() {
  console.log('boil');
}

cook();
Promise.resolve().then(function other() {
  console.log('another promise');
});
console.log('script end');
