// What "using" needs, and the classes that go with it. using.go has the code that calls a Resources.
// https://tc39.es/proposal-explicit-resource-management/
({ NativePromise }) => {
  const { apply, construct } = Reflect;
  const { dispose, asyncDispose, toStringTag } = Symbol;
  const hidden = (value) => ({ value, writable: true, configurable: true });

  function SuppressedError(error, suppressed, message) {
    const made = construct(Error, [message], new.target ?? SuppressedError);
    return Object.defineProperties(made, { error: hidden(error), suppressed: hidden(suppressed) });
  }
  Object.setPrototypeOf(SuppressedError, Error);
  Object.defineProperty(SuppressedError, 'prototype', {
    value: Object.create(Error.prototype, { constructor: hidden(SuppressedError), name: hidden('SuppressedError'), message: hidden('') }),
    writable: false,
  });

  const callable = (value, name = String(value)) => {
    if (typeof value !== 'function') throw new TypeError(`${name} is not a function`);
    return value;
  };

  // https://tc39.es/proposal-explicit-resource-management/#sec-getdisposemethod
  const disposerOf = (value, async) => {
    if (Object(value) !== value) throw new TypeError('An object is expected with `using` declarations');
    const asyncMethod = async ? value[asyncDispose] : undefined;
    const method = asyncMethod == null ? callable(value[dispose], String(dispose)) : callable(asyncMethod, String(asyncDispose));
    const run = () => apply(method, value, []);
    return async && asyncMethod == null ? () => new NativePromise((resolve) => resolve(void run())) : run;
  };

  class Resources {
    top = null; // a stack, as a linked list
    failed = false;
    error;
    needsAwait = false;
    hasAwaited = false;
    awaited;

    push(run, async) {
      this.top = { run, async, below: this.top };
    }

    add(value, async) {
      if (value != null) this.push(disposerOf(value, async), async);
      else if (async) this.push(null, true); // Nothing to call, and still a tick to wait.
    }

    threw(error) {
      this.error = this.failed ? new SuppressedError(error, this.error, 'An error was suppressed during disposal') : error;
      this.failed = true;
    }

    // Disposes until the caller has to await, which is the result. At the end it throws what is left to throw.
    advance() {
      for (;;) {
        if (this.needsAwait && !this.hasAwaited && !this.top?.async) {
          this.needsAwait = false;
          this.awaited = undefined;
          return true;
        }
        if (!this.top) break;
        const { run, async, below } = this.top;
        this.top = below;
        this.needsAwait ||= !run;
        try {
          this.awaited = run?.();
        } catch (error) {
          this.threw(error);
          continue;
        }
        if (run && async) {
          this.hasAwaited = true;
          return true;
        }
      }
      if (this.failed) throw this.error;
      return false;
    }
  }

  // Each call makes a class with private names of its own, so that neither's methods take the other's objects.
  const stackClass = (name, async) => {
    class Stack {
      #resources = new Resources(); // null once it is disposed

      #open(method) {
        if (!this.#resources) throw new ReferenceError(`Cannot call ${name}.prototype.${method} on an already-disposed DisposableStack`);
        return this.#resources;
      }

      #take() {
        const resources = this.#resources;
        this.#resources = null;
        return resources;
      }

      get disposed() {
        return !this.#resources;
      }

      use(value) {
        this.#open('use').add(value, async);
        return value;
      }

      adopt(value, onDispose) {
        const resources = this.#open('adopt');
        callable(onDispose);
        resources.push(() => onDispose(value), async);
        return value;
      }

      defer(onDispose) {
        this.#open('defer').push(callable(onDispose), async);
      }

      move() {
        this.#open('move');
        const moved = new Stack();
        moved.#resources = this.#take();
        return moved;
      }

      dispose() {
        this.#take()?.advance();
      }

      async disposeAsync() {
        const resources = this.#take();
        while (resources?.advance()) {
          try {
            await resources.awaited;
          } catch (error) {
            resources.threw(error);
          }
        }
      }
    }
    const { prototype } = Stack;
    delete prototype[async ? 'dispose' : 'disposeAsync'];
    Object.defineProperties(prototype, {
      [async ? asyncDispose : dispose]: hidden(prototype.dispose ?? prototype.disposeAsync),
      [toStringTag]: { value: name, configurable: true },
    });
    return Object.defineProperty(Stack, 'name', { value: name });
  };

  return {
    SuppressedError,
    DisposableStack: stackClass('DisposableStack', false),
    AsyncDisposableStack: stackClass('AsyncDisposableStack', true),
    resources: () => new Resources(),
    // An iterator's.
    '[Symbol.dispose]'() {
      this.return?.();
    },
  };
};
