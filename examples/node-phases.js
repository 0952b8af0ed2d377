// Run with --host node.
const fs = require('node:fs');

fs.stat('.', function io() {
  console.log('poll: I/O callback');
  setTimeout(() => console.log('timers: timeout'));
  setImmediate(() => console.log('check: immediate'));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('nextTick'));
});
console.log('script end');
