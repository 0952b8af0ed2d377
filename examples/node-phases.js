// Run with --host node.
const fs = require('node:fs');
const log = console.log;

fs.stat('.', function io() {
  log('poll: I/O callback');
  setTimeout(() => log('timers: timeout'));
  setImmediate(() => log('check: immediate'));
  Promise.resolve().then(() => log('promise'));
  process.nextTick(() => log('nextTick'));
});
log('script end');
