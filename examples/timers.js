setTimeout(function slow() {
  console.log('2 seconds');
}, 2000);

setTimeout(function quick() {
  console.log('1 second');
  clearTimeout(doomed);
}, 1000);

const doomed = setTimeout(function never() {
  console.log('never printed');
}, 1500);

console.log('all three are set');
