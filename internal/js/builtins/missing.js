// Built-ins that goja lacks.
const canBeHeldWeakly = (value) => Object(value) === value || (typeof value === 'symbol' && Symbol.keyFor(value) === undefined);
const tag = (type) => Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });

// The standard lets an engine never collect anything, and only then is a run repeatable.
class WeakRef {
  #target;

  constructor(target) {
    if (!canBeHeldWeakly(target)) throw new TypeError('Invalid WeakRef target');
    this.#target = target;
  }

  deref() {
    return this.#target;
  }
}

class FinalizationRegistry {
  #tokens = new Set();

  constructor(cleanup) {
    if (typeof cleanup !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  register(target, held, token = undefined) {
    if (!canBeHeldWeakly(target) || target === held) throw new TypeError('FinalizationRegistry.prototype.register: invalid target');
    if (token !== undefined) this.#tokens.add(token);
  }

  unregister(token) {
    return this.#tokens.delete(token);
  }
}

tag(WeakRef);
tag(FinalizationRegistry);

return {
  WeakRef,
  FinalizationRegistry,

  // https://tc39.es/proposal-array-from-async/#sec-array.fromAsync
  async fromAsync(items, map, thisArg) {
    if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
    const Type = typeof this === 'function' && this.prototype ? this : Array;
    let length = 0;
    if ((items[Symbol.asyncIterator] ?? items[Symbol.iterator]) != null) {
      const array = new Type();
      for await (const item of items) {
        array[length] = map ? await map.call(thisArg, item, length) : item;
        length++;
      }
      array.length = length;
      return array;
    }
    length = Math.max(Math.trunc(items.length) || 0, 0);
    const array = new Type(length);
    for (let i = 0; i < length; i++) {
      const item = await items[i];
      array[i] = map ? await map.call(thisArg, item, i) : item;
    }
    return array;
  },

  // Departure: every locale is written as en-US, and only the options for digits apply.
  toLocaleString(_locale, { minimumFractionDigits: least = 0, maximumFractionDigits: most = Math.max(least, 3) } = {}) {
    const value = Number.prototype.valueOf.call(this);
    if (!Number.isFinite(value)) return String(value).replace('Infinity', '∞');
    const [whole, fraction = ''] = value.toFixed(most).split('.');
    const digits = fraction.replace(/0+$/, '').padEnd(least, '0');
    return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (digits && `.${digits}`);
  },
};
