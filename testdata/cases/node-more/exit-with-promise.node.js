// An unhandled rejection becomes an uncaught exception, and microtasks still run after exit.
process.on('uncaughtException', (error, origin) => console.log(error.code, error.name, origin));
process.on('exit', () => Promise.resolve().then(() => console.log('reaction in exit')));
Promise.reject('text');
Promise.reject(new RangeError());
const timer = setTimeout(() => console.log('never'), 5);
clearTimeout(+timer);
const immediate = setImmediate(() => console.log('never'));
console.log(immediate.hasRef(), timer.hasRef(), typeof timer);
clearImmediate(immediate);
console.log(immediate.hasRef());
try { setTimeout('code'); } catch (error) { console.log(error.code); }
