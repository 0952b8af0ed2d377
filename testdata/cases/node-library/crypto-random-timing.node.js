const crypto = require('node:crypto');
console.log(crypto.randomBytes(8).length, crypto.randomBytes(8).equals(crypto.randomBytes(8)));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(globalThis.crypto.randomUUID()));
const part = crypto.randomFillSync(new Uint32Array(4), 1, 2);
console.log(part[0], part[1] !== part[2], part[3]);

crypto.randomInt(1, 7, (error, first) => {
  console.log('from the pool', error, first >= 1 && first < 7);
  crypto.randomInt(6, () => console.log('from the stock, a tick later'));
  crypto.randomBytes(4, (none, bytes) => {
    console.log('bytes', none, bytes.length);
    console.log([...new Set(Array.from({ length: 300 }, () => crypto.randomInt(-1, 3)))].sort().join());
  });
  Promise.resolve().then(() => console.log('promise'));
});
process.nextTick(() => console.log('tick'));
