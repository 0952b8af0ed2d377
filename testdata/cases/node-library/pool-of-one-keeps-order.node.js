// also: node10
process.env.UV_THREADPOOL_SIZE = 1;
const crypto = require('crypto'), fs = require('fs'), zlib = require('zlib'), dns = require('dns');
fs.stat(__filename, () => {
  fs.readFile(__filename, () => console.log('readFile: four trips'));
  crypto.pbkdf2('a', 'b', 100000, 8, 'sha512', () => console.log('long hash'));
  crypto.pbkdf2('a', 'b', 1, 8, 'sha512', () => console.log('short hash'));
  zlib.gzip('text', () => console.log('gzip: two trips'));
  dns.lookup('localhost', 4, (_error, address) => console.log('lookup', address));
  fs.stat(__filename, () => console.log('stat'));
  setImmediate(() => console.log('immediate'));
});
