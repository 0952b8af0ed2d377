// https://nodejs.org/api/buffer.html#buffers-and-character-encodings
const names = new Map([
  ...['utf8', 'hex', 'base64', 'base64url', 'ascii', 'latin1', 'utf16le'].map((name) => [name, name]),
  ...Object.entries({ 'utf-8': 'utf8', binary: 'latin1', ucs2: 'utf16le', 'ucs-2': 'utf16le', 'utf-16le': 'utf16le' }),
]);

const isEncoding = (name) => names.has(String(name).toLowerCase());

const canonical = (name) => {
  if (name && !isEncoding(name)) throw binding.error('TypeError', 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
  return name ? names.get(String(name).toLowerCase()) : 'utf8';
};

module.exports = { isEncoding, canonical };
