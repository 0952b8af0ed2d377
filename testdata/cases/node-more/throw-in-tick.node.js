// A handled exception in a tick leaves the other ticks and the microtasks for later.
process.on('uncaughtException', (error) => console.log('caught', error.message));
setTimeout(() => {
  process.nextTick(() => { throw new Error('tick'); });
  process.nextTick(() => console.log('second tick'));
  Promise.resolve().then(() => console.log('reaction'));
  setImmediate(() => console.log('immediate'));
}, 5);
setTimeout(() => console.log('second timer'), 5);
const until = Date.now() + 10;
while (Date.now() < until) {}
