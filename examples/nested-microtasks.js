setTimeout(function timeout() {
  console.log('timeout');
}, 0);

queueMicrotask(function a() {
  console.log('a');
  queueMicrotask(function insideA() {
    console.log('queued by a');
  });
});

queueMicrotask(function b() {
  console.log('b');
});
