// https://nodejs.org/api/events.html
const errorMonitor = Symbol('events.errorMonitor');

// A function, not a class, because older code inherits with EventEmitter.call(this).
function EventEmitter(options) {
  this._events = Object.create(null);
  this._eventsCount = 0;
  this._maxListeners = undefined;
  if (options?.captureRejections) capturing.add(this);
}

const capturing = new WeakSet();
const warned = new WeakSet();
// A list only ever grows at its end; other changes replace it. So an emit keeps the listeners it started with.
const listOf = (emitter, type) => emitter._events?.[type] ?? [];
const unwrap = (listener) => listener.listener ?? listener;

const store = (emitter, type, list) => {
  if (!Object.hasOwn(emitter, '_events')) EventEmitter.call(emitter);
  emitter._eventsCount += (list.length > 0) - (type in emitter._events);
  if (list.length > 0) emitter._events[type] = list;
  else delete emitter._events[type];
};

const add = (emitter, type, listener, first) => {
  binding.callback(listener);
  if (emitter._events?.newListener) emitter.emit('newListener', type, unwrap(listener));
  let list = listOf(emitter, type);
  if (first) list = [listener, ...list];
  else list.push(listener);
  store(emitter, type, list);
  if (list.length % 1000 === 0) binding.countListeners(list.length);
  const most = EventEmitter.prototype.getMaxListeners.call(emitter);
  if (most > 0 && list.length > most && !warned.has(emitter)) {
    warned.add(emitter);
    process.emitWarning(`${list.length} ${String(type)} listeners were added to one emitter, which may be a leak. Use emitter.setMaxListeners() to allow more.`, 'MaxListenersExceededWarning');
  }
  return emitter;
};

const wrapOnce = (emitter, type, listener) => {
  binding.callback(listener);
  let fired = false;
  const wrapper = (...args) => {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(type, wrapper);
    return listener.apply(emitter, args);
  };
  wrapper.listener = listener;
  return wrapper;
};

const capture = (emitter, result, type, args) => {
  if (typeof result?.then !== 'function') return;
  result.then(undefined, (error) => binding.nextTick(() => {
    const method = emitter[EventEmitter.captureRejectionSymbol];
    if (method) method.call(emitter, error, type, ...args);
    else emitter.emit('error', error);
  }));
};

Object.assign(EventEmitter.prototype, {
  on(type, listener) {
    return add(this, type, listener, false);
  },
  prependListener(type, listener) {
    return add(this, type, listener, true);
  },
  once(type, listener) {
    return this.on(type, wrapOnce(this, type, listener));
  },
  prependOnceListener(type, listener) {
    return this.prependListener(type, wrapOnce(this, type, listener));
  },
  removeListener(type, listener) {
    binding.callback(listener);
    const list = listOf(this, type);
    const index = list.findLastIndex((other) => other === listener || other.listener === listener);
    if (index < 0) return this;
    store(this, type, list.toSpliced(index, 1));
    if (this._events.removeListener) this.emit('removeListener', type, unwrap(list[index]));
    return this;
  },
  removeAllListeners(...types) {
    if (types.length === 0) types = [...this.eventNames().filter((type) => type !== 'removeListener'), 'removeListener'];
    for (const type of types) {
      for (const listener of listOf(this, type).toReversed()) this.removeListener(type, listener);
    }
    return this;
  },
  emit(type, ...args) {
    if (type === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const list = listOf(this, type);
    if (type === 'error' && list.length === 0) {
      if (args[0] instanceof Error) throw args[0];
      throw Object.assign(binding.error('Error', 'ERR_UNHANDLED_ERROR', `Unhandled error. (${binding.inspect(args[0])})`), { context: args[0] });
    }
    for (let i = 0, count = list.length; i < count; i++) {
      const result = list[i].apply(this, args);
      if (result !== undefined && type !== 'error' && capturing.has(this)) capture(this, result, type, args);
    }
    return list.length > 0;
  },
  listeners(type) {
    return listOf(this, type).map(unwrap);
  },
  rawListeners(type) {
    return listOf(this, type).slice();
  },
  listenerCount(type, listener) {
    const list = listOf(this, type);
    return listener ? list.filter((other) => unwrap(other) === listener).length : list.length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
  setMaxListeners(most) {
    this._maxListeners = most;
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
});
EventEmitter.prototype.addListener = EventEmitter.prototype.on;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

// Listens to an emitter or an EventTarget, and to what ends the wait. Returns the function that stops it all.
const watch = (source, type, signal, { event, failure }) => {
  const stops = [];
  const listen = (target, name, listener) => {
    const [on, off] = target.on ? ['on', 'removeListener'] : ['addEventListener', 'removeEventListener'];
    target[on](name, listener);
    stops.push(() => target[off](name, listener));
  };
  listen(source, type, (...args) => event(args));
  if (type !== 'error' && source.on) listen(source, 'error', failure);
  if (signal) listen(signal, 'abort', () => failure(library('internal').abortError(signal)));
  return () => {
    for (const stop of stops) stop();
  };
};

// It is async, and so takes two more ticks than the promise inside it, as Node's does.
async function once(source, type, { signal } = {}) {
  if (signal?.aborted) throw library('internal').abortError(signal);
  return new Promise((resolve, reject) => {
    const settle = (how) => (result) => {
      stop();
      how(result);
    };
    const stop = watch(source, type, signal, { event: settle(resolve), failure: settle(reject) });
  });
}

// pick is for readline, which wants a line and not a list of arguments.
function on(source, type, { signal, close = [], highWaterMark = Infinity, lowWaterMark = 1 } = {}, pick = (args) => args) {
  if (signal?.aborted) throw library('internal').abortError(signal);
  const events = [];
  const readers = [];
  let failure = null;
  let done = false;
  let paused = false;
  const finish = () => {
    stop();
    done = true;
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done });
    return Promise.resolve({ value: undefined, done });
  };
  const stop = watch(source, type, signal, {
    event(args) {
      if (readers.length > 0) return readers.shift().resolve({ value: pick(args), done: false });
      if (events.push(pick(args)) <= highWaterMark || paused) return;
      paused = true;
      source.pause();
    },
    failure(error) {
      if (readers.length > 0) readers.shift().reject(error);
      else failure = { error };
      finish();
    },
  });
  for (const name of close) source.once(name, finish);
  return {
    next() {
      if (paused && !done && events.length <= lowWaterMark) {
        paused = false;
        source.resume();
      }
      if (events.length > 0) return Promise.resolve({ value: events.shift(), done: false });
      if (failure) {
        const { error } = failure;
        failure = null;
        return Promise.reject(error);
      }
      return done ? finish() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: finish,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  defaultMaxListeners: 10,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  once,
  on,
  listenerCount: (emitter, type) => emitter.listenerCount(type),
});
