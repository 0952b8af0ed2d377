// https://tc39.es/ecma262/#sec-atomics-object
//
// Threads take turns only where time passes, which in here is in charge. So each operation is whole.
const { share, isShared, charge, wait, waitAsync, notify } = binding.natives.Atomics();
const getter = (owner, key) => Function.prototype.call.bind(Object.getOwnPropertyDescriptor(owner, key).get);
const kindOf = getter(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag);
const byteLengthOf = getter(ArrayBuffer.prototype, 'byteLength');
const integer = (value) => Math.trunc(+value) || 0;

const checkedBuffer = (buffer, member) => {
  if (isShared(buffer)) return buffer;
  throw new TypeError(`Method SharedArrayBuffer.prototype.${member} called on incompatible receiver ${binding.inspect(buffer)}`);
};

// biome-ignore lint/suspicious/noShadowRestrictedNames: this is what becomes the global
class SharedArrayBuffer {
  constructor(length, options = undefined) {
    if (options?.maxByteLength !== undefined) binding.missing('SharedArrayBuffer.prototype.grow');
    if (integer(length) < 0) throw new RangeError('Invalid array buffer length');
    const buffer = new ArrayBuffer(integer(length));
    share(buffer);
    // biome-ignore lint/correctness/noConstructorReturn: typed arrays take only a real ArrayBuffer
    return Object.setPrototypeOf(buffer, new.target.prototype);
  }

  get byteLength() {
    return byteLengthOf(checkedBuffer(this, 'byteLength'));
  }

  get maxByteLength() {
    return this.byteLength;
  }

  get growable() {
    return !checkedBuffer(this, 'growable');
  }

  slice(start, end) {
    const part = new Uint8Array(checkedBuffer(this, 'slice')).subarray(start, end);
    const copy = new SharedArrayBuffer(part.length);
    new Uint8Array(copy).set(part);
    return copy;
  }
}

const identity = (value) => value;
const big = (value) => BigInt64Array.of(value) && BigInt(value); // the array refuses a number
// How each kind of array converts an operand, and how it then wraps it.
const kinds = {
  __proto__: null,
  Int8Array: [integer, (n) => (n << 24) >> 24],
  Uint8Array: [integer, (n) => n & 0xff],
  Int16Array: [integer, (n) => (n << 16) >> 16],
  Uint16Array: [integer, (n) => n & 0xffff],
  Int32Array: [integer, (n) => n | 0],
  Uint32Array: [integer, (n) => n >>> 0],
  BigInt64Array: [big, (n) => BigInt.asIntN(64, n)],
  BigUint64Array: [big, (n) => BigInt.asUintN(64, n)],
};

const refusal = (array, what) => new TypeError(`${Object(array) === array ? Object.prototype.toString.call(array) : String(array)} is not ${what} typed array.`);

function place(array, index) {
  if (!kinds[kindOf(array)]) throw refusal(array, 'an integer');
  const at = integer(index);
  if (at < 0 || at >= array.length) throw new RangeError('Invalid atomic access index');
  return at;
}

const wrapped = (array, value) => kinds[kindOf(array)][1](kinds[kindOf(array)][0](value));

let lastSeen;
// Reads an element for an operation that may be a spinning loop's.
function poll(array, at) {
  charge(array[at] === lastSeen);
  lastSeen = array[at];
  return lastSeen;
}

function modify(array, index, value, combine) {
  const at = place(array, index);
  const operand = wrapped(array, value);
  const old = poll(array, at);
  array[at] = combine(operand, old);
  return old;
}

function waitablePlace(array, index) {
  if (kindOf(array) !== 'Int32Array' && kindOf(array) !== 'BigInt64Array') throw refusal(array, 'an int32 or BigInt64');
  const at = place(array, index);
  return [at, array.byteOffset + at * array.BYTES_PER_ELEMENT];
}

// Returns the outcome if it is known at once, and otherwise what begin makes of the offset and the time-out.
function beginWait(array, index, value, timeout, begin) {
  if (kindOf(array) && !isShared(array.buffer)) throw refusal(array, 'a shared');
  const [at, offset] = waitablePlace(array, index);
  const expected = wrapped(array, value);
  const milliseconds = Number.isNaN(+timeout) ? Infinity : +timeout;
  charge(false);
  if (array[at] !== expected) return 'not-equal';
  return milliseconds > 0 ? begin(offset, milliseconds) : 'timed-out';
}

const outcome = (notified) => (notified ? 'ok' : 'timed-out');

const members = {
  load: (array, index) => poll(array, place(array, index)),
  store(array, index, value) {
    const at = place(array, index);
    const stored = kinds[kindOf(array)][0](value);
    charge(false);
    array[at] = stored;
    return stored;
  },
  add: (array, index, value) => modify(array, index, value, (operand, old) => old + operand),
  sub: (array, index, value) => modify(array, index, value, (operand, old) => old - operand),
  and: (array, index, value) => modify(array, index, value, (operand, old) => old & operand),
  or: (array, index, value) => modify(array, index, value, (operand, old) => old | operand),
  xor: (array, index, value) => modify(array, index, value, (operand, old) => old ^ operand),
  exchange: (array, index, value) => modify(array, index, value, identity),
  compareExchange: (array, index, expected, value) => modify(array, index, value, (operand, old) => (old === wrapped(array, expected) ? operand : old)),
  isLockFree: (size) => [1, 2, 4, 8].includes(integer(size)),
  wait: (array, index, value, timeout) => beginWait(array, index, value, timeout, (offset, most) => outcome(wait(array.buffer, offset, most))),
  waitAsync(array, index, value, timeout) {
    const result = beginWait(array, index, value, timeout, (offset, most) =>
      new Promise((resolve) => waitAsync(array.buffer, offset, most, (notified) => resolve(outcome(notified)))));
    return { async: typeof result !== 'string', value: result };
  },
  notify(array, index, count) {
    const [, offset] = waitablePlace(array, index);
    const most = count === undefined ? Infinity : Math.max(integer(count), 0);
    charge(false);
    return isShared(array.buffer) ? notify(array.buffer, offset, most) : 0;
  },
  pause() {},
};

// biome-ignore lint/suspicious/noShadowRestrictedNames: this is what becomes the global
const Atomics = {};
for (const [name, value] of Object.entries(members)) Object.defineProperty(Atomics, name, { value, writable: true, configurable: true });
Object.defineProperty(Atomics, Symbol.toStringTag, { value: 'Atomics', configurable: true });
Object.defineProperty(SharedArrayBuffer.prototype, Symbol.toStringTag, { value: 'SharedArrayBuffer', configurable: true });

module.exports = { SharedArrayBuffer, Atomics };
