const crypto = require('node:crypto'), fs = require('node:fs');
process.env.UV_THREADPOOL_SIZE = '2';
let hashes = 0;
const hash = (rounds) => crypto.pbkdf2('a', 'b', rounds, 8, 'sha512', () => console.log('hash', ++hashes));
hash(200000);
process.env.UV_THREADPOOL_SIZE = '16';
fs.stat(__filename, () => {
  console.log('a thread was free');
  hash(200000);
  fs.stat(__filename, () => process.once('exit', console.log.bind(null, 'none was free:', hashes > 0)));
});
