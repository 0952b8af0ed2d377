// The same, for a tick of the main script.
process.on('uncaughtException', (error) => console.log('caught', error.message));
process.nextTick(() => { throw new Error('tick'); });
process.nextTick(() => console.log('second tick'));
Promise.resolve().then(() => console.log('reaction'));
setTimeout(() => console.log('timer'));
setImmediate(() => console.log('immediate'));
const until = Date.now() + 10;
while (Date.now() < until) {}
