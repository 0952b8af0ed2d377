// Run with --host node.
process.env.UV_THREADPOOL_SIZE = 4;
const { pbkdf2 } = require('node:crypto');

const start = Date.now();
for (let i = 1; i <= 5; i++) {
  pbkdf2('secret', 'salt', 200000, 64, 'sha512', () => {
    console.log('hash', i, 'took', Date.now() - start, 'ms');
  });
}
console.log('five hashes asked for');
