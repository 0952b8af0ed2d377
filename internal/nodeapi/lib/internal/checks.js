// Checks of arguments, with the errors that scripts expect.
const { invalid } = library('internal');
const { Buffer } = library('buffer');

const outOfRange = (name, range, value) =>
  binding.error('RangeError', 'ERR_OUT_OF_RANGE', `The value of "${name}" is out of range. It must be ${range}. Received ${value}`);

function checkedInteger(value, name, least, most = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== 'number') throw invalid(name, 'of type number', value);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
  return value;
}

function checkedString(value, name) {
  if (typeof value !== 'string') throw invalid(name, 'of type string', value);
  return value;
}

// Returns a Buffer, which shares the memory of anything but a string.
function checkedBytes(value, name, encoding, kinds = 'ArrayBuffer, Buffer, TypedArray, or DataView') {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (typeof value === 'string') return Buffer.from(value, Buffer.isEncoding(encoding) ? encoding : 'utf8');
  if (value instanceof ArrayBuffer) return Buffer.from(value);
  throw invalid(name, `of type string or an instance of ${kinds}`, value);
}

module.exports = { outOfRange, checkedInteger, checkedString, checkedBytes };
