// Built-ins that goja lacks.
() => {
  const canBeHeldWeakly = (value) => Object(value) === value || (typeof value === 'symbol' && Symbol.keyFor(value) === undefined);
  const named = (name, type) => {
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name, configurable: true });
    return Object.defineProperty(type, 'name', { value: name });
  };

  // The standard lets an engine never collect anything, and only then is a run repeatable.
  class Reference {
    #target;

    constructor(target) {
      if (!canBeHeldWeakly(target)) throw new TypeError('Invalid WeakRef target');
      this.#target = target;
    }

    deref() {
      return this.#target;
    }
  }

  class Registry {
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

  return {
    WeakRef: named('WeakRef', Reference),
    FinalizationRegistry: named('FinalizationRegistry', Registry),

    // Node 24 resolves a new promise with the result, where the standard now passes a promise on as it is.
    try(callback, ...args) {
      let settle;
      const promise = new this((resolve, reject) => {
        settle = { resolve, reject };
      });
      const { resolve, reject } = settle;
      try {
        resolve(callback(...args));
      } catch (error) {
        reject(error);
      }
      return promise;
    },
  };
};
