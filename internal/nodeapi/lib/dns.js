// https://nodejs.org/api/dns.html#dnslookuphostname-options-callback
//
// No name server is asked. A host that a route or a mock names has an address from the ranges that are kept for examples.
const { isIP } = library('internal/net/address');
const { checkedString } = library('internal/checks');
const { lookUp, knows } = binding.natives.DNS();

const local = [{ address: '127.0.0.1', family: 4 }, { address: '::1', family: 6 }];
const remote = [{ address: '192.0.2.1', family: 4 }, { address: '2001:db8::1', family: 6 }];
let order = 'verbatim';

function lookup(hostname, ...rest) {
  const callback = binding.callback(rest.pop());
  const options = typeof rest[0] === 'number' ? { family: rest[0] } : rest[0] ?? {};
  const family = { IPv4: 4, IPv6: 6 }[options.family] ?? options.family;
  const answer = (found) => (options.all ? callback(null, found) : callback(null, found[0].address, found[0].family));
  if (isIP(checkedString(hostname, 'hostname'))) return binding.nextTick(answer, [{ address: hostname, family: isIP(hostname) }]);
  const isLocal = /(^|\.)localhost\.?$/i.test(hostname);
  const exists = isLocal || (!/\.invalid\.?$/i.test(hostname) && knows(hostname));
  const found = (isLocal ? local : remote).filter((each) => !family || each.family === family).map((each) => ({ ...each }));
  if ((options.order ?? order) === 'ipv6first') found.reverse();
  const failure = () => Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), { errno: -3008, code: 'ENOTFOUND', syscall: 'getaddrinfo', hostname });
  lookUp(callback, isLocal, () => (exists ? answer(found) : callback(failure())));
}

lookup[Symbol.for('nodejs.util.promisify.custom')] = (hostname, options) => new Promise((resolve, reject) => {
  lookup(hostname, options, (error, address, family) => (error ? reject(error) : resolve(options?.all ? address : { address, family })));
});

module.exports = {
  lookup,
  getDefaultResultOrder: () => order,
  setDefaultResultOrder(given) {
    order = given;
  },
  ADDRCONFIG: 32,
  ALL: 16,
  V4MAPPED: 8,
  ...Object.fromEntries(['NODATA', 'SERVFAIL', 'NOTFOUND', 'REFUSED', 'BADNAME', 'CONNREFUSED', 'TIMEOUT', 'CANCELLED'].map((name) => [name, `E${name}`])),
  get promises() {
    return library('dns/promises');
  },
};
