// The standard's operations on async iterators, which goja keeps to its own "for await".
({ builtin, NativePromise, asyncIterator, syncIterator, slowAwait }) => {
  const awaitThen = builtin('await');
  const { apply, construct, defineProperty } = Reflect;
  const isObject = (value) => Object(value) === value;

  // Before 2019 an await wrapped even a promise in another.
  const awaitable = slowAwait ? (value) => new NativePromise((resolve) => resolve(value)) : (value) => value;

  const withResolvers = () => {
    const capability = {};
    capability.promise = new NativePromise((resolve, reject) => {
      capability.resolve = resolve;
      capability.reject = reject;
    });
    return capability;
  };

  const resultOf = (result) => {
    if (!isObject(result)) throw new TypeError(`Iterator result ${String(result)} is not an object`);
    return result;
  };

  // https://tc39.es/ecma262/#sec-createasyncfromsynciterator
  const fromSync = (iterator) => {
    const { next } = iterator;
    const step = (method, args, closes) => {
      const { promise, resolve, reject } = withResolvers();
      const fail = (done) => (reason) => {
        try {
          if (closes && !done && !slowAwait) iterator.return?.();
        } catch {} // The first error wins.
        reject(reason);
      };
      try {
        const { done, value } = resultOf(apply(method, iterator, args));
        awaitThen(awaitable(value), (value) => resolve({ value, done: !!done }), fail(done));
      } catch (error) {
        reject(error);
      }
      return promise;
    };
    const noThrow = () => {
      iterator.return?.();
      throw new TypeError("The iterator does not provide a 'throw' method.");
    };
    return {
      next: (...args) => step(next, args, true),
      throw: (...args) => step(iterator.throw ?? noThrow, args, true),
      return(...args) {
        const method = iterator.return;
        return method == null ? NativePromise.resolve({ value: args[0], done: true }) : step(method, args, false);
      },
    };
  };

  // Returns a function that starts an iteration, or undefined for what is not iterable.
  const starterOf = (iterable) => {
    const method = iterable[asyncIterator];
    if (method != null) return () => apply(method, iterable, []);
    const syncMethod = iterable[syncIterator];
    if (syncMethod != null) return () => fromSync(apply(syncMethod, iterable, []));
  };

  const asyncIteratorOf = (iterable) => {
    const start = starterOf(iterable);
    if (!start) throw new TypeError(`${typeof iterable} is not async iterable`);
    return start();
  };

  const isConstructor = (value) => {
    try {
      return !!construct(new Proxy(value, { construct: () => ({}) }), []);
    } catch {
      return false;
    }
  };

  const createElement = (array, index, value) => {
    if (!defineProperty(array, index, { value, writable: true, enumerable: true, configurable: true })) {
      throw new TypeError(`Cannot define property ${index}`);
    }
  };

  return {
    asyncIteratorOf,
    awaitable,
    isObject,
    resultOf,
    withResolvers,

    // Makes goja's "for await" take the ticks that it did before 2019.
    slowly: (iterable) => ({
      [asyncIterator]() {
        const iterator = asyncIteratorOf(iterable);
        const slowed = (method) => method && (() => awaitable(apply(method, iterator, [])));
        return {
          next: slowed(iterator.next),
          get return() {
            return slowed(iterator.return);
          },
        };
      },
    }),

    // https://tc39.es/proposal-array-from-async/#sec-array.fromAsync
    async fromAsync(items, map, thisArg) {
      if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
      const Type = isConstructor(this) ? this : Array;
      const start = starterOf(items);
      let length = 0;
      let array;
      if (start) {
        array = new Type();
        const iterator = start();
        const { next } = iterator;
        try {
          for (;;) {
            const result = resultOf(await apply(next, iterator, []));
            if (result.done) break;
            createElement(array, length, map ? await apply(map, thisArg, [result.value, length]) : result.value);
            length++;
          }
        } catch (error) {
          // Unlike "for await", V8 closes the iterator here even if it is the one that failed.
          try {
            const close = iterator.return;
            if (close != null) await apply(close, iterator, []);
          } catch {} // The first error wins.
          throw error;
        }
      } else {
        length = Math.max(Math.trunc(items.length) || 0, 0);
        array = new Type(length);
        for (let i = 0; i < length; i++) {
          const item = await items[i];
          createElement(array, i, map ? await apply(map, thisArg, [item, i]) : item);
        }
      }
      array.length = length;
      return array;
    },
  };
};
