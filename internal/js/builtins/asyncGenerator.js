// The driver of async generators; asyncgen.go has the code that calls it.
// https://tc39.es/ecma262/#sec-asyncgenerator-objects
({ builtin, functionConstructor, slowAwait, wake }) => {
  const awaitThen = builtin('await');
  const { asyncIteratorOf, awaitable, isObject, resultOf, withResolvers } = builtin('asyncIteration');
  const returnSignal = Symbol('return');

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
          return void awaitThen(awaitable(value), answer(false), answer(true));
        }
        this.answer(kind === 'throw', kind === 'throw' ? value : undefined, true);
      }
      this.state = 'done';
    }

    closeGate() {
      ({ promise: this.gate, resolve: this.open } = withResolvers());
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
      this.gate.pausesAt = 'yield*';
      waiting = !this.outcome;
      return waiting;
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
            value = await awaitable(value);
            break;
          }
          if (method == null && kind === 'throw') {
            const close = iterator.return;
            if (close != null) await awaitable(Reflect.apply(close, iterator, []));
            throw new TypeError("The iterator does not provide a 'throw' method.");
          }
          const result = resultOf(await awaitable(Reflect.apply(method, iterator, [value])));
          if (result.done) {
            value = result.value;
            if (kind === 'throw') kind = 'next';
            break;
          }
          value = result.value;
          try {
            if (this.yields(slowAwait ? await awaitable(value) : value)) await this.gate;
            ({ kind, value } = this.first);
            if (kind === 'return') value = await awaitable(value);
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

    expectReturn(caught) {
      if (caught !== returnSignal) throw caught;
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

    constructor(prototype, body) {
      Object.setPrototypeOf(this, prototype);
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

    [Symbol.asyncDispose]() {
      const { promise, resolve, reject } = withResolvers();
      try {
        const close = this.return;
        if (close == null) resolve();
        else awaitThen(Reflect.apply(close, this, [undefined]), () => resolve(), reject);
      } catch (error) {
        reject(error);
      }
      return promise;
    }
  }

  const fixed = (value) => ({ value, writable: false, configurable: true });
  const { prototype } = AsyncGenerator;
  const AsyncGeneratorFunction = functionConstructor('AsyncGeneratorFunction', 'async function*');
  const functionPrototype = Object.create(Function.prototype, {
    prototype: fixed(prototype),
    constructor: fixed(AsyncGeneratorFunction),
    [Symbol.toStringTag]: fixed('AsyncGeneratorFunction'),
  });
  Object.setPrototypeOf(AsyncGeneratorFunction, Function);
  Object.defineProperty(AsyncGeneratorFunction, 'prototype', { value: functionPrototype });
  Object.setPrototypeOf(prototype, AsyncIterator.prototype);
  Object.defineProperties(prototype, { constructor: fixed(functionPrototype), [Symbol.toStringTag]: fixed('AsyncGenerator') });
  delete AsyncIterator.prototype.constructor;

  return {
    start: (fn, body) => new AsyncGenerator(isObject(fn.prototype) ? fn.prototype : prototype, body),
    finishFunction() {
      Object.setPrototypeOf(this, functionPrototype);
      return Object.defineProperty(this, 'prototype', { value: Object.create(prototype), writable: true });
    },
  };
};
