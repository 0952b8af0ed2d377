// https://nodejs.org/api/crypto.html#cryptorandombytessize-callback
const { Buffer } = library('buffer');
const { invalid } = library('internal');
const { checkedBytes, checkedInteger, outOfRange } = library('internal/checks');
const { compute, spend } = library('internal/pool');
const { random } = binding.natives.Crypto();

const costOf = (bytes) => 1000 + bytes.length / 2;

function part(buffer, offset = 0, size = undefined) {
  if (!ArrayBuffer.isView(buffer) && !(buffer instanceof ArrayBuffer)) throw invalid('buf', 'an instance of ArrayBuffer or ArrayBufferView', buffer);
  const unit = buffer.BYTES_PER_ELEMENT ?? 1;
  const rest = checkedBytes(buffer).subarray(checkedInteger(offset, 'offset', 0, buffer.byteLength / unit) * unit);
  return size === undefined ? rest : rest.subarray(0, checkedInteger(size, 'size', 0, rest.length / unit) * unit);
}

function randomFillSync(buffer, offset, size) {
  const bytes = part(buffer, offset, size);
  spend(costOf(bytes));
  random(bytes);
  return buffer;
}

function fillLater(via, buffer, bytes, callback) {
  if (bytes.length === 0) return void callback(null, buffer);
  random(bytes); // now, so that the order in which the pool finishes does not change the bytes
  compute(via, callback, costOf(bytes), () => callback(null, buffer));
}

function randomFill(buffer, ...rest) {
  const callback = binding.callback(rest.pop());
  fillLater('crypto.randomFill', buffer, part(buffer, ...rest), callback);
}

function randomBytes(size, callback) {
  const bytes = Buffer.alloc(checkedInteger(typeof size === 'number' ? Math.trunc(size) : size, 'size', 0, 2 ** 31 - 1));
  return callback === undefined ? randomFillSync(bytes) : fillLater('crypto.randomBytes', bytes, bytes, binding.callback(callback));
}

// Node draws many at once, so only the first that has a callback goes to the pool. Those behind it wait for the same trip.
let waiting = [];
let stocked = false;

function deliver(callback, value) {
  if (stocked) return binding.nextTick(callback, undefined, value);
  if (waiting.push([callback, value]) > 1) return;
  compute('crypto.randomInt', callback, 0, () => {
    stocked = true;
    for (const each of waiting) deliver(...each);
    waiting = [];
  });
}

function randomInt(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const [min, max] = args[1] === undefined ? [0, args[0]] : args;
  for (const [name, bound] of Object.entries({ min, max })) {
    if (!Number.isSafeInteger(bound)) throw invalid(name, 'a safe integer', bound);
  }
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min >= 2 ** 48) throw outOfRange('max - min', `<= ${2 ** 48 - 1}`, max - min);
  const [high, low] = randomFillSync(new BigUint64Array(2)); // so many bits that no remainder is likelier
  const value = min + Number(((high << 64n) | low) % BigInt(max - min));
  if (callback) return void deliver(callback, value);
  stocked ||= waiting.length === 0;
  return value;
}

function randomUUID() {
  const id = randomBytes(16);
  id[6] = (id[6] & 0x0f) | 0x40; // version 4
  id[8] = (id[8] & 0x3f) | 0x80;
  return id.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function getRandomValues(array) {
  if (!/int/i.test(ArrayBuffer.isView(array) && array[Symbol.toStringTag])) throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  if (array.byteLength > 65536) throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  return randomFillSync(array);
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, getRandomValues };
