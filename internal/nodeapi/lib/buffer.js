// https://nodejs.org/api/buffer.html
const { isEncoding, canonical: known } = library('internal/encodings');

const bytesOf = (value, encoding) => (typeof value === 'number' ? Buffer.of(value) : Buffer.from(value, encoding));

class Buffer extends Uint8Array {
  static from(value, second, length) {
    if (typeof value === 'string') return new Buffer(binding.encode(value, known(second)));
    if (value instanceof ArrayBuffer || value?.[Symbol.toStringTag] === 'SharedArrayBuffer') return new Buffer(value, second, length);
    if (value?.type === 'Buffer') return new Buffer(value.data);
    if (value?.length === undefined) throw library('internal').invalid('value', 'a string, a Buffer, an ArrayBuffer or an array', value);
    return new Buffer(value);
  }

  static alloc(size, fill, encoding) {
    if (typeof size !== 'number') throw library('internal').invalid('size', 'of type number', size);
    return fill ? new Buffer(size).fill(fill, encoding) : new Buffer(size);
  }

  static allocUnsafe(size) {
    return Buffer.alloc(size);
  }

  static allocUnsafeSlow(size) {
    return Buffer.alloc(size);
  }

  static concat(list, length = list.reduce((sum, part) => sum + part.length, 0)) {
    const whole = new Buffer(length);
    list.reduce((at, part) => at + Buffer.prototype.copy.call(part, whole, at), 0);
    return whole;
  }

  static isBuffer(value) {
    return value instanceof Buffer;
  }

  static isEncoding(name) {
    return isEncoding(name);
  }

  static byteLength(value, encoding) {
    return typeof value === 'string' ? Buffer.from(value, encoding).length : value.byteLength;
  }

  static compare(a, b) {
    const index = a.findIndex((byte, i) => byte !== b[i]);
    return Math.sign(index < 0 || index >= b.length ? a.length - b.length : a[index] - b[index]);
  }

  toString(encoding, start, end) {
    return binding.decode(this.subarray(start, end), known(encoding));
  }

  toJSON() {
    return { type: 'Buffer', data: [...this] };
  }

  slice(start, end) {
    return this.subarray(start, end);
  }

  compare(other) {
    return Buffer.compare(this, other);
  }

  equals(other) {
    return this.compare(other) === 0;
  }

  copy(target, at = 0, start = 0, end = this.length) {
    const part = this.subarray(start, Math.min(end, start + Math.max(target.length - at, 0)));
    if (part.length > 0) target.set(part, at);
    return part.length;
  }

  write(text, ...rest) {
    const [at = 0, length] = rest.filter((argument) => typeof argument === 'number');
    return Buffer.from(text, rest.find((argument) => typeof argument === 'string')).copy(this, at, 0, length);
  }

  fill(value, ...rest) {
    const [start = 0, end = this.length] = rest.filter((argument) => typeof argument === 'number');
    const pattern = bytesOf(value, rest.find((argument) => typeof argument === 'string'));
    if (pattern.length <= 1) return super.fill(pattern[0] ?? 0, start, end);
    for (let i = start; i < end; i++) this[i] = pattern[(i - start) % pattern.length];
    return this;
  }

  indexOf(value, from = 0, encoding) {
    return this.toString('latin1').indexOf(bytesOf(value, encoding).toString('latin1'), from < 0 ? this.length + from : from);
  }

  includes(value, from, encoding) {
    return this.indexOf(value, from, encoding) >= 0;
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const more = this.length - 50;
    const shown = this.toString('hex', 0, 50).replace(/..(?=.)/g, '$& ');
    return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  }
}

const numbers = {
  Int8: 'Int8', UInt8: 'Uint8', Int16: 'Int16', UInt16: 'Uint16', Int32: 'Int32', UInt32: 'Uint32',
  Float: 'Float32', Double: 'Float64', BigInt64: 'BigInt64', BigUInt64: 'BigUint64',
};
const viewOf = (buffer) => new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
for (const [name, type] of Object.entries(numbers)) {
  const size = type.match(/\d+/)[0] / 8;
  for (const order of size === 1 ? [''] : ['LE', 'BE']) {
    Buffer.prototype[`read${name}${order}`] = function (at = 0) {
      return viewOf(this)[`get${type}`](at, order === 'LE');
    };
    Buffer.prototype[`write${name}${order}`] = function (value, at = 0) {
      viewOf(this)[`set${type}`](at, value, order === 'LE');
      return at + size;
    };
  }
}

// Scripts get a plain function, since old packages call Buffer without new, and copy its members with for-in.
function exported(value, ...rest) {
  return typeof value === 'number' ? Buffer.alloc(value) : Buffer.from(value, ...rest);
}
Object.defineProperty(exported, 'name', { value: 'Buffer' });
for (const name of Object.getOwnPropertyNames(Buffer)) {
  if (typeof Buffer[name] === 'function') exported[name] = Buffer[name];
}
Object.defineProperty(exported, Symbol.species, { value: Buffer });
Object.setPrototypeOf(exported, Uint8Array).prototype = Buffer.prototype;
Buffer.prototype.constructor = exported;

const constants = { MAX_LENGTH: Number.MAX_SAFE_INTEGER, MAX_STRING_LENGTH: 536870888 };

module.exports = { Buffer: exported, constants, kMaxLength: constants.MAX_LENGTH, kStringMaxLength: constants.MAX_STRING_LENGTH };
