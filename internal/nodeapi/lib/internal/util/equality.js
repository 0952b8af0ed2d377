// https://nodejs.org/api/assert.html#comparison-details
const { classOf } = binding.natives.Util();

const isObject = (value) => typeof value === 'object' && value !== null;
const tagOf = (value) => Object.prototype.toString.call(value);
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const isIndex = (key) => typeof key === 'string' && String(key >>> 0) === key;
const bytesOf = (value) => (ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value));
// biome-ignore lint/suspicious/noDoubleEquals: that is what loose means
const looselyEqual = (a, b) => a == b || Object.is(a, b);

// A mode is 'loose', 'strict', or 'partial', in which the first value may have more than the second.
class Comparison {
  #mode;
  #underWay = new Map(); // a pair that is met again inside itself is taken to be equal

  constructor(mode) {
    this.#mode = mode;
  }

  equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) return this.#mode === 'loose' && !isObject(a) && !isObject(b) && looselyEqual(a, b);
    if (tagOf(a) !== tagOf(b) || (this.#mode === 'strict' && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))) return false;
    const partners = this.#underWay.get(a) ?? new Set();
    if (partners.has(b)) return true;
    this.#underWay.set(a, partners.add(b));
    const same = this.#sameContents(a, b) && this.#sameProperties(a, b);
    partners.delete(b);
    return same;
  }

  #enough(has, wanted) {
    return this.#mode === 'partial' ? has >= wanted : has === wanted;
  }

  #sameContents(a, b) {
    if (Array.isArray(a)) return this.#mode === 'partial' ? this.#sameItems(a, b) : a.length === b.length;
    if (a instanceof URL) return a.href === b.href;
    switch (classOf(a)) {
      case 'Date':
      case 'Boxed':
        return Object.is(a.valueOf(), b.valueOf());
      case 'RegExp':
        return String(a) === String(b) && a.lastIndex === b.lastIndex;
      case 'Error':
        return ['name', 'message', 'cause', 'errors'].every((key) => (this.#mode === 'partial' && !b[key]) || this.equal(a[key], b[key]));
      case 'TypedArray':
        return this.#sameItems(a, b);
      case 'ArrayBuffer':
      case 'DataView':
        return this.#sameItems(bytesOf(a), bytesOf(b));
      case 'Map':
      case 'Set':
        return this.#enough(a.size, b.size) && this.#sameEntries(a, b);
      default:
        return classOf(a) !== 'Weak' && classOf(a) !== 'Promise';
    }
  }

  // In order, though the first may have others between them.
  #sameItems(a, b) {
    if (!this.#enough(a.length, b.length)) return false;
    let found = 0;
    for (let i = 0; i < a.length && found < b.length; i++) found += !(found in b) || (i in a && this.equal(a[i], b[found]));
    return found === b.length;
  }

  // In any order. Only the entries whose keys are not shared need a search.
  #sameEntries(a, b) {
    const unshared = (from, other) => [...from.entries()].filter(([key, value]) => !other.has(key) || (other.get && !this.equal(...(from === a ? [value, b.get(key)] : [a.get(key), value]))));
    const left = unshared(a, b);
    return unshared(b, a).every(([key, value]) => {
      const at = left.findIndex((entry) => this.equal(entry[0], key) && (!a.get || this.equal(entry[1], value)));
      return at >= 0 && left.splice(at, 1);
    });
  }

  #sameProperties(a, b) {
    const itemsDone = ArrayBuffer.isView(a) || (Array.isArray(a) && this.#mode === 'partial');
    const keysOf = (object) => (this.#mode === 'loose' ? Object.keys(object) : Reflect.ownKeys(object)).filter((key) => !(itemsDone && isIndex(key)) && isEnumerable(object, key));
    const wanted = keysOf(b);
    return this.#enough(keysOf(a).length, wanted.length) && wanted.every((key) => isEnumerable(a, key) && this.equal(a[key], b[key]));
  }
}

module.exports = { looselyEqual, deeplyEqual: (mode, a, b) => new Comparison(mode).equal(a, b) };
