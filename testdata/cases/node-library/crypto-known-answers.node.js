const crypto = require('node:crypto');
const { promisify } = require('node:util');
const { Readable } = require('node:stream');
const { pipeline } = require('node:stream/promises');

for (const name of ['md5', 'SHA-1', 'sha224', 'RSA-SHA256', 'sha384', 'sha512-256', 'sha3-256']) {
  console.log(name, crypto.createHash(name).update('事件').update('ff', 'hex').digest('base64url'), crypto.createHmac(name, '').update('x').digest('hex').slice(0, 16));
}
const rolling = crypto.createHash('sha1').update('one');
console.log(rolling.copy().digest('hex'), rolling.update('two').digest(), crypto.hash('md5', 'x'));
console.log(crypto.pbkdf2Sync('pass', 'salt', 100, 40, 'sha1').toString('hex'), crypto.pbkdf2Sync('pass', 'salt', 101, 40, 'sha1').toString('hex'));
console.log(crypto.scryptSync('pass', 'salt', 16, { N: 64, p: 2 }), crypto.hkdfSync('sha256', 'key', 'salt', 'info', 8));
console.log(crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('ab')), crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('ac')));

for (const mistake of [
  () => rolling.update('three'),
  () => crypto.createHash('nope'),
  () => crypto.createHash('md5').update(5),
  () => crypto.pbkdf2Sync('a', 'b', 1, 1, 'nope'),
  () => crypto.pbkdf2Sync('a', 'b', 0, 1, 'sha1'),
  () => crypto.pbkdf2('a', 'b', 1, 1, () => {}),
  () => crypto.scryptSync('a', 'b', 1, { N: 3 }),
  () => crypto.randomInt(3, 1),
  () => crypto.randomBytes('4'),
  () => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

(async () => {
  console.log((await promisify(crypto.scrypt)('pass', 'salt', 8, { cost: 16 })).toString('hex'));
  const hash = crypto.createHash('sha256');
  await pipeline(Readable.from(['a', 'b']), hash);
  console.log(hash.digest('hex'));
  for await (const text of Readable.from(['c']).pipe(crypto.createHash('md5').setEncoding('hex'))) console.log(text);
  console.log(Buffer.from(await globalThis.crypto.subtle.digest('SHA-256', new TextEncoder().encode('ab'))).toString('hex'));
})();
