// Ways to look into an object that do not depend on its prototype.
() => {
  const { ownKeys, getOwnPropertyDescriptor, apply } = Reflect;
  const getter = (prototype, key) => {
    const { get } = getOwnPropertyDescriptor(prototype, key);
    return (object) => apply(get, object, []);
  };
  const isIndex = (key) => typeof key === 'string' && key === String(key >>> 0);

  return {
    keys: (object, named) => (named ? ownKeys(object).filter((key) => !isIndex(key)) : ownKeys(object)),
    indices: (array) => ownKeys(array).filter(isIndex),
    describe: getOwnPropertyDescriptor,
    source: (fn) => apply(Function.prototype.toString, fn, []),
    time: (date) => apply(Date.prototype.getTime, date, []),
    pattern: (regexp) => [getter(RegExp.prototype, 'source')(regexp), getter(RegExp.prototype, 'flags')(regexp)],
    typedArrayName: (array) => getter(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)(array),
    // Keys and values, by turns.
    mapEntries(map) {
      const entries = [];
      apply(Map.prototype.forEach, map, [(value, key) => entries.push(key, value)]);
      return entries;
    },
    setValues: (set) => apply(Set.prototype.values, set, []),
    unbox(box) {
      for (const type of [Number, String, Boolean, BigInt, Symbol]) {
        try {
          return apply(type.prototype.valueOf, box, []);
        } catch {} // It is of another type.
      }
    },
    typeOf: (value) => typeof value,
    symbolFor: (name) => Symbol.for(name),
  };
};
