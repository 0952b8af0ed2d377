// https://nodejs.org/api/async_context.html
//
// A context is a Map from each storage to its store. A new store makes a new Map, so a callback keeps the one that it was given.
const { current, enter, within, carry } = library('internal/context');
const { invalid } = library('internal');

const checked = (fn) => {
  if (typeof fn !== 'function') throw invalid('fn', 'of type function', fn);
  return fn;
};

let lastId = 1;

class AsyncResource {
  #context = current();
  #id = ++lastId;
  #trigger;

  constructor(type, options) {
    if (typeof type !== 'string') throw invalid('type', 'of type string', type);
    this.#trigger = (typeof options === 'number' ? options : options?.triggerAsyncId) ?? 1;
  }

  static bind(fn, type, self) {
    return new AsyncResource(type || 'bound').bind(fn, self);
  }

  bind(fn, self) {
    const resource = this;
    const bound = function (...args) {
      return resource.runInAsyncScope(fn, self === undefined ? this : self, ...args);
    };
    return Object.defineProperty(bound, 'length', { value: checked(fn).length });
  }

  runInAsyncScope(fn, self, ...args) {
    return within(this.#context, fn, self, args);
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#trigger;
  }

  emitDestroy() {
    return this;
  }
}

class AsyncLocalStorage {
  #name;
  #defaultValue;

  constructor({ name = '', defaultValue } = {}) {
    this.#name = String(name);
    this.#defaultValue = defaultValue;
  }

  static bind(fn) {
    return AsyncResource.bind(fn);
  }

  static snapshot() {
    return carry((fn, ...args) => fn(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    return current()?.has(this) ? current().get(this) : this.#defaultValue;
  }

  enterWith(store) {
    enter(new Map(current()).set(this, store));
  }

  // What fn does to another storage outlasts the call.
  run(store, fn, ...args) {
    const before = this.getStore();
    this.enterWith(store);
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      this.enterWith(before);
    }
  }

  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  disable() {
    current()?.delete(this);
  }
}

module.exports = binding.node10 ? { AsyncResource } : { AsyncResource, AsyncLocalStorage };
