// Run with --host node.
const fs = require('node:fs');

let finished = 0;
for (let i = 0; i < 6; i++) {
  fs.stat('.', function done() {
    console.log(++finished, 'of 6 finished');
  });
}
console.log('six requests made');
