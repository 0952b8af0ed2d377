// also: node10
const crypto = require('crypto');
const start = Date.now();
setTimeout(() => console.log('timer was late:', Date.now() - start > 40), 5);
crypto.pbkdf2Sync('a', 'b', 200000, 64, 'sha512');
console.log('hashed');
let ticks = 0;
const interval = setInterval(() => ticks++, 5);
crypto.pbkdf2('a', 'b', 200000, 64, 'sha512', () => {
  clearInterval(interval);
  console.log('the loop went on meanwhile:', ticks > 3);
});
