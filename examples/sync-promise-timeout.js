console.log('script start');

setTimeout(function timeout() {
  console.log('timeout');
}, 0);

Promise.resolve()
  .then(function first() {
    console.log('promise 1');
  })
  .then(function second() {
    console.log('promise 2');
  });

console.log('script end');
