const dns = require('node:dns');
dns.lookup('localhost', { family: 4 }, async (...results) => {
  console.log('from the pool', results);
  console.log(await dns.promises.lookup('localhost', 4), await require('node:util').promisify(dns.lookup)('::1', { all: true }));
});
dns.lookup('10.0.0.1', (...results) => console.log('an address needs no lookup', results));
Promise.resolve().then(() => console.log('promise'));
