// https://nodejs.org/api/querystring.html
const { Buffer } = library('buffer');

// A malformed escape stays as it is, and bytes that are not UTF-8 become U+FFFD.
const unescapeText = (text) => String(text).replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());

function parse(text, separator, equals, { maxKeys = 1000, decodeURIComponent: custom = querystring.unescape } = {}) {
  const result = Object.create(null);
  if (typeof text !== 'string') return result;
  const decode = (part) => {
    const spaced = part.replaceAll('+', custom === unescapeText ? ' ' : '%20');
    try {
      return custom(spaced);
    } catch {
      return unescapeText(spaced);
    }
  };
  for (const pair of text.split(separator || '&', maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined).filter(Boolean)) {
    const [name, ...rest] = pair.split(equals || '=');
    const [key, value] = [decode(name), decode(rest.join(equals || '='))];
    if (Array.isArray(result[key])) result[key].push(value);
    else result[key] = key in result ? [result[key], value] : value;
  }
  return result;
}

function stringify(object, separator, equals, { encodeURIComponent: encode = querystring.escape } = {}) {
  const shown = (value) => (['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value) ? encode(String(value)) : '');
  return Object.entries(typeof object === 'object' && object ? object : {})
    .flatMap(([key, values]) => [values].flat().map((value) => shown(key) + (equals || '=') + shown(value)))
    .join(separator || '&');
}

const querystring = { parse, stringify, decode: parse, encode: stringify, escape: (text) => encodeURIComponent(text), unescape: unescapeText };
module.exports = querystring;
