// url.parse and its kin, which take a request's target where URL wants a whole address.
// https://nodejs.org/api/url.html#legacy-url-api
const querystring = library('querystring');

const hasSlashes = (protocol) => /^(https?|ftp|gopher|file|wss?):$/.test(protocol);
const escapeUnsafe = (text) => text.replace(/[\t\n\r "'<>\\^`{|}]/g, (unsafe) => `%${unsafe.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

function Url() {
  for (const name of ['protocol', 'slashes', 'auth', 'host', 'port', 'hostname', 'hash', 'search', 'query', 'pathname', 'path', 'href']) this[name] = null;
}

function readAuthority(url, authority) {
  const [, auth, hostname, port] = authority.match(/^(?:(.*)@)?(.*?)(?::(\d*))?$/s);
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.port = port || null;
  url.host = hostname.toLowerCase() + (port ? `:${port}` : '');
  url.hostname = hostname.toLowerCase().replace(/^\[(.*)\]$/, '$1');
}

function parse(text, parsesQuery, slashesDenoteHost) {
  if (text instanceof Url) return text;
  if (typeof text !== 'string') throw library('internal').invalid('url', 'of type string', text);
  const url = new Url();
  const [, protocol, place, search, hash] = text.trim().match(/^([a-z\d.+-]+:)?([^?#]*)(\?[^#]*)?(#.*)?$/is);
  let rest = place.replaceAll('\\', '/');
  url.protocol = protocol?.toLowerCase() ?? null;
  if (rest.startsWith('//') && (protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))) [url.slashes, rest] = [true, rest.slice(2)];
  if (url.slashes || (protocol && !hasSlashes(url.protocol) && url.protocol !== 'javascript:')) {
    const [authority] = rest.split('/', 1);
    readAuthority(url, authority);
    rest = rest.slice(authority.length);
  }
  url.hash = hash ? escapeUnsafe(hash) : null;
  url.search = search ? escapeUnsafe(search) : null;
  url.query = parsesQuery ? querystring.parse(url.search?.slice(1)) : url.search?.slice(1) ?? null;
  url.pathname = escapeUnsafe(rest) || (url.hostname && hasSlashes(url.protocol) ? '/' : null);
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
  url.href = format(url);
  return url;
}

function formatWhole(given, { auth = true, fragment = true, search = true } = {}) {
  return Object.assign(new URL(given), !auth && { username: '', password: '' }, !fragment && { hash: '' }, !search && { search: '' }).href;
}

function format(given, options) {
  if (given instanceof URL) return formatWhole(given, options);
  const url = typeof given === 'string' ? parse(given) : given;
  const marked = (mark, part) => (part && part[0] !== mark ? mark + part : part || '');
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const hostname = /^[^[].*:|^:/.test(url.hostname ?? '') ? `[${url.hostname}]` : url.hostname;
  const host = url.host || (hostname ? hostname + (url.port ? `:${url.port}` : '') : '');
  const auth = url.auth && host ? `${encodeURIComponent(url.auth).replaceAll('%3A', ':')}@` : '';
  const slashes = url.slashes || (host && hasSlashes(protocol)) || protocol === 'file:' ? '//' : '';
  const pathname = (url.pathname ?? '').replace(/[#?]/g, encodeURIComponent);
  const search = marked('?', url.search || querystring.stringify(url.query)).replaceAll('#', '%23');
  return protocol + slashes + auth + host + (slashes ? marked('/', pathname) : pathname) + search + marked('#', url.hash);
}

// A base that is only a path borrows an origin, and gives it back.
function resolve(from, to) {
  const origin = 'resolve://origin';
  const { href } = new URL(to, new URL(from, origin));
  if (!href.startsWith(origin)) return href;
  return href.slice(origin.length + (from.startsWith('/') || to.startsWith('/') ? 0 : 1));
}

Url.prototype.format = function () {
  return format(this);
};

module.exports = { Url, parse, format, resolve };
