// https://nodejs.org/api/string_decoder.html
const { Buffer } = library('buffer');
const { invalid } = library('internal');
const { canonical } = library('internal/encodings');

const held = Symbol('held');

// For each encoding, how many bytes at the end are only the start of a character.
const unfinished = {
  utf8(bytes) {
    for (let back = 1; back <= Math.min(3, bytes.length); back++) {
      const ones = Math.clz32(~(bytes[bytes.length - back] << 24));
      if (ones !== 1) return ones > back && ones <= 4 ? back : 0;
    }
    return 0;
  },
  // Departure: Node gives out half of a surrogate pair whose first unit came a byte at a time.
  utf16le(bytes) {
    const odd = bytes.length % 2;
    return odd + (bytes[bytes.length - odd - 1] >> 2 === 0x36 ? 2 : 0); // a high surrogate waits for its pair
  },
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

function StringDecoder(encoding) {
  this.encoding = canonical(encoding);
  this[held] = Buffer.alloc(0);
}

StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) throw invalid('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
  const fresh = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  const bytes = this[held].length > 0 ? Buffer.concat([this[held], fresh]) : fresh;
  const whole = bytes.length - (unfinished[this.encoding]?.(bytes) ?? 0);
  this[held] = Buffer.from(bytes.subarray(whole));
  return bytes.toString(this.encoding, 0, whole);
};

StringDecoder.prototype.end = function end(chunk) {
  const text = (chunk === undefined ? '' : this.write(chunk)) + this[held].toString(this.encoding);
  this[held] = Buffer.alloc(0);
  return text;
};

module.exports = { StringDecoder };
