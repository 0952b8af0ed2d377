// The driver of async generators; asyncgen.go has the code that calls it.
// https://tc39.es/ecma262/#sec-asyncgenerator-objects
const { wake, builtin } = engine;
const Promise = (async () => {})().constructor; // A script may have declared its own.
const awaitThen = builtin('await');
const returnSignal = Symbol('return');
const isObject = (value) => Object(value) === value;

const withResolvers = () => {
  const capability = {};
  capability.promise = new Promise((resolve, reject) => {
    capability.resolve = resolve;
    capability.reject = reject;
  });
  return capability;
};

// https://tc39.es/ecma262/#sec-createasyncfromsynciterator
const fromSync = (iterator, next) => {
  const step = (method, args, closes) => {
    const { promise, resolve, reject } = withResolvers();
    try {
      const result = Reflect.apply(method, iterator, args);
      if (!isObject(result)) throw new TypeError(`Iterator result ${String(result)} is not an object`);
      const done = !!result.done;
      awaitThen(result.value, (value) => resolve({ value, done }), (reason) => {
        try {
          if (closes && !done) iterator.return?.();
        } catch {} // The first error wins.
        reject(reason);
      });
    } catch (error) {
      reject(error);
    }
    return promise;
  };
  const noThrow = () => {
    iterator.return?.();
    throw new TypeError("The iterator does not provide a 'throw' method");
  };
  return {
    next: (...args) => step(next, args, true),
    throw: (...args) => step(iterator.throw ?? noThrow, args, true),
    return(...args) {
      const method = iterator.return;
      return method == null ? Promise.resolve({ value: args[0], done: true }) : step(method, args, false);
    },
  };
};

const asyncIteratorOf = (iterable) => {
  const method = iterable?.[Symbol.asyncIterator];
  if (method != null) return Reflect.apply(method, iterable, []);
  const syncMethod = iterable?.[Symbol.iterator];
  if (syncMethod == null) throw new TypeError(`${typeof iterable} is not async iterable`);
  const iterator = Reflect.apply(syncMethod, iterable, []);
  return fromSync(iterator, iterator.next);
};

class Driver {
  state = 'start'; // then 'running', 'paused' or 'done'
  first = null; // the queue of requests, as a linked list
  last = null;
  failed = false;
  result;

  constructor(body) {
    this.body = body;
  }

  get returning() {
    return this.first.kind === 'return';
  }

  get sent() {
    return this.first.value;
  }

  request(kind, value) {
    const request = Object.assign(withResolvers(), { kind, value, next: null });
    if (this.first) this.last.next = request;
    else this.first = request;
    this.last = request;
    if (this.state === 'paused') {
      this.state = 'running';
      wake(this.open);
    } else if (this.state === 'start' && kind === 'next') {
      this.state = 'running';
      this.body(this);
    } else if (this.state !== 'running') {
      this.drain();
    }
    return request.promise;
  }

  // https://tc39.es/ecma262/#sec-asyncgeneratorcompletestep
  answer(failed, value, done) {
    const request = this.first;
    this.first = request.next;
    if (failed) request.reject(value);
    else request.resolve({ value, done });
  }

  // https://tc39.es/ecma262/#sec-asyncgeneratordrainqueue
  drain() {
    this.state = 'running';
    while (this.first) {
      const { kind, value } = this.first;
      if (kind === 'return') {
        const answer = (failed) => (result) => {
          this.answer(failed, result, true);
          this.drain();
        };
        return void awaitThen(value, answer(false), answer(true));
      }
      this.answer(kind === 'throw', kind === 'throw' ? value : undefined, true);
    }
    this.state = 'done';
  }

  closeGate() {
    this.gate = new Promise((resolve) => (this.open = resolve));
    this.gate.pausesAt = 'yield'; // for the trace
  }

  // Answers the oldest request, and reports whether the body has to wait for another.
  yields(value) {
    this.answer(false, value, false);
    if (this.first) return false;
    this.state = 'paused';
    this.closeGate();
    return true;
  }

  resume(_, returned) {
    const { kind, value } = this.first;
    return this.complete(kind, kind === 'return' ? returned : value);
  }

  complete(kind, value) {
    if (kind === 'next') return value;
    if (kind === 'throw') throw value;
    this.result = value;
    throw returnSignal;
  }

  // Starts a yield*, and reports whether the body has to wait for its end.
  delegates(iterable) {
    const { promise, resolve } = withResolvers();
    let waiting = false;
    this.outcome = null;
    this.delegate(iterable, (kind, value) => {
      this.outcome = [kind, value];
      if (waiting) wake(resolve);
    });
    this.gate = promise;
    return (waiting = !this.outcome);
  }

  delegated() {
    return this.complete(this.outcome[0], this.outcome[1]);
  }

  // https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation
  async delegate(iterable, end) {
    let kind = 'next';
    let value;
    try {
      const iterator = asyncIteratorOf(iterable);
      const next = iterator.next;
      for (;;) {
        const method = kind === 'next' ? next : iterator[kind];
        if (method == null && kind === 'return') {
          value = await value;
          break;
        }
        if (method == null && kind === 'throw') {
          const close = iterator.return;
          if (close != null) await Reflect.apply(close, iterator, []);
          throw new TypeError("The iterator does not provide a 'throw' method");
        }
        const result = await Reflect.apply(method, iterator, [value]);
        if (!isObject(result)) throw new TypeError(`Iterator result ${String(result)} is not an object`);
        if (result.done) {
          value = result.value;
          if (kind === 'throw') kind = 'next';
          break;
        }
        if (this.yields(result.value)) await this.gate;
        ({ kind, value } = this.first);
        try {
          if (kind === 'return') value = await value;
        } catch (error) {
          kind = 'throw';
          value = error;
        }
      }
    } catch (error) {
      kind = 'throw';
      value = error;
    }
    end(kind, value);
  }

  pass(caught) {
    if (caught === returnSignal) throw caught;
  }

  returns(value) {
    this.result = value;
  }

  threw(error) {
    if (error === returnSignal) return;
    this.failed = true;
    this.result = error;
  }

  finish() {
    this.answer(this.failed, this.result, true);
    this.drain();
  }
}

class AsyncGenerator {
  #driver;

  constructor(body) {
    this.#driver = new Driver(body);
  }

  static #request(generator, kind, value) {
    if (isObject(generator) && #driver in generator) return generator.#driver.request(kind, value);
    return Promise.reject(new TypeError(`${kind} method called on incompatible receiver`));
  }

  next(value) {
    return AsyncGenerator.#request(this, 'next', value);
  }

  return(value) {
    return AsyncGenerator.#request(this, 'return', value);
  }

  throw(value) {
    return AsyncGenerator.#request(this, 'throw', value);
  }
}

class AsyncIterator {
  [Symbol.asyncIterator]() {
    return this;
  }
}

delete AsyncIterator.prototype.constructor;
delete AsyncGenerator.prototype.constructor;
Object.setPrototypeOf(AsyncGenerator.prototype, AsyncIterator.prototype);
Object.defineProperty(AsyncGenerator.prototype, Symbol.toStringTag, { value: 'AsyncGenerator', configurable: true });

return (body) => new AsyncGenerator(body);
