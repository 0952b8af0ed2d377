async function load() {
  console.log('asking');
  const response = await fetch('data:,hello');
  console.log('headers are here');
  const text = await response.text();
  console.log('body:', text);
}

load();
Promise.resolve().then(function other() {
  console.log('another promise');
});
console.log('script end');
