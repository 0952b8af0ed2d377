// https://nodejs.org/api/net.html#netisipinput
const isIPv4 = (text) => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(text);
const isIPv6 = (text) => /^[\da-f:.]+(%[\w.:-]+)?$/i.test(text) && text.includes(':') && URL.canParse(`http://[${text.replace(/%.*/, '')}]`);
const isIP = (text) => (isIPv4(text) && 4) || (isIPv6(text) && 6) || 0;
const isLoopback = (host) => /^(localhost|(::ffff:)?127(\.\d+){3}|0\.0\.0\.0|::1?)$/i.test(host);
const familyOf = (address) => (address.includes(':') ? 'IPv6' : 'IPv4');

// Reads (port, host, callback), (path, callback) or (options, callback).
function readArguments(args) {
  const [first, host] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  if (typeof first === 'object' && first) return { ...first, callback };
  if (typeof first === 'string' && Number.isNaN(Number(first))) return { path: first, callback };
  return { port: first === callback ? undefined : first, host: typeof host === 'string' ? host : undefined, callback };
}

function checkedPort(port, name) {
  if (String(port).trim() !== '' && Number.isInteger(Number(port)) && port >= 0 && port < 65536) return Number(port);
  throw binding.error('RangeError', 'ERR_SOCKET_BAD_PORT', `${name} should be >= 0 and < 65536. Received ${library('internal').received(port)}.`);
}

// An address is known a tick later, and a name only after a trip to the thread pool.
function lookUp(host, done) {
  const found = () => done(/^localhost$/i.test(host) ? '127.0.0.1' : host);
  if (isIP(host)) binding.nextTick(found);
  else binding.work('dns.lookup', done, found);
}

module.exports = { isIP, isIPv4, isIPv6, isLoopback, familyOf, readArguments, checkedPort, lookUp };
