// Run with --host node. This is an ES module.
function race(where) {
  process.nextTick(
    () => console.log(where, 'tick'));
  Promise.resolve()
    .then(() => console.log(where, 'promise'));
}

race('module:');
setTimeout(() => race('timer:'));
