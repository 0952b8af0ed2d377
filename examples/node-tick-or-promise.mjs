// Run with --host node. This is an ES module.
import process from 'node:process';

function race(where) {
  process.nextTick(
    () => console.log(where, 'tick'));
  Promise.resolve()
    .then(() => console.log(where, 'promise'));
}

race('module:');
setTimeout(() => race('timer:'));
