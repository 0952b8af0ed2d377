// Where the ticks of a script, a timer and an immediate go when each throws.
process.on('uncaughtException', (error) => console.log('caught', error.message));
const throws = (name) => () => {
  process.nextTick(() => console.log('tick of', name));
  Promise.resolve().then(() => console.log('reaction of', name));
  throw new Error(name);
};
setTimeout(() => console.log('timer 1'));
setTimeout(throws('timer 2'));
setTimeout(() => console.log('timer 3'));
setImmediate(throws('immediate 1'));
setImmediate(() => console.log('immediate 2'));
queueMicrotask(throws('microtask'));
const until = Date.now() + 10;
while (Date.now() < until) {}
throws('script')();
