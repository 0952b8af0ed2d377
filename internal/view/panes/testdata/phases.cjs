const fs = require('fs');
setImmediate(function first() {
  setImmediate(function second() {});
  process.nextTick(function tick() {});
  for (let i = 0; i < 5; i++) fs.stat('nothing', function done() {});
  console.log('here');
});
