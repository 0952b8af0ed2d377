// https://nodejs.org/api/stream.html#class-streamreadable
const { Stream, Life, lifeMembers, inherit, expose, listen, fault, isStdio } = library('internal/stream/base');
const { ReadableState } = library('internal/stream/reading');
const nextTick = binding.natives.Ticker();

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  const life = new Life(this, options);
  this._readableState = new ReadableState(life, options);
  life.begin(options, ['read']);
}

// A Pipe carries one source's chunks to one destination, and pauses the source while that is full.
class Pipe {
  #source;
  #destination;
  #undo = [];
  #waitsForDrain = false;
  #over = false;

  constructor(source, destination, ends) {
    this.#source = source;
    this.#destination = destination;
    const leave = () => source.unpipe(destination);
    const atEnd = ends ? () => destination.end() : leave;
    if (source._readableState.endEmitted) nextTick(atEnd);
    else this.#once(source, 'end', atEnd);
    this.#undo.push(listen([
      [destination, 'unpipe', (who) => who === source && this.#dismantle()],
      [source, 'data', (chunk) => this.#carry(chunk)],
    ]));
    const onError = (error) => {
      leave();
      destination.removeListener('error', onError);
      if (destination.listenerCount('error') > 0) return;
      const state = destination._writableState;
      if (state?.life && !state.errorEmitted) state.life.fail(error);
      else destination.emit('error', error);
    };
    destination[destination.prependListener ? 'prependListener' : 'on']('error', onError);
    this.#undo.push(() => destination.removeListener('error', onError));
    this.#once(destination, 'close', leave);
    this.#once(destination, 'finish', leave);
    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#hold();
    else if (!source._readableState.flowing) source.resume();
  }

  #once(emitter, type, listener) {
    emitter.once(type, listener);
    this.#undo.push(() => emitter.removeListener(type, listener));
  }

  #carry(chunk) {
    try {
      if (this.#destination.write(chunk) === false) this.#hold();
    } catch (error) {
      this.#destination.destroy(error);
    }
  }

  #hold() {
    if (this.#over) return;
    this.#source._readableState.awaitingDrain.add(this.#destination);
    this.#source.pause();
    if (!this.#waitsForDrain) this.#undo.push(listen([[this.#destination, 'drain', () => this.#release()]]));
    this.#waitsForDrain = true;
  }

  #release() {
    const { awaitingDrain } = this.#source._readableState;
    awaitingDrain.delete(this.#destination);
    if (awaitingDrain.size === 0 && this.#source.listenerCount('data') > 0) this.#source.resume();
  }

  #dismantle() {
    this.#over = true;
    for (const undo of this.#undo) undo();
    const full = this.#destination._writableState?.needDrain ?? true;
    if (this.#waitsForDrain && full && this.#source._readableState.awaitingDrain.size > 0) this.#release();
  }
}

async function* chunksOf(stream, options) {
  const { finished, destroyStream } = library('internal/stream/finished');
  let wake = null;
  let outcome; // null for a good end
  const nudge = () => wake?.();
  stream.on('readable', nudge);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    outcome = error ?? null;
    nudge();
  });
  try {
    while (true) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) throw outcome;
      else if (outcome === null) return;
      else await new Promise((resolve) => (wake = resolve));
    }
  } catch (error) {
    outcome = error;
    throw error;
  } finally {
    if ((outcome || options?.destroyOnReturn !== false) && (outcome === undefined || stream._readableState.autoDestroy)) {
      destroyStream(stream, null);
    } else {
      stream.off('readable', nudge);
      stopWatching();
    }
  }
}

inherit(Readable, Stream, lifeMembers);
inherit(Readable, Stream, {
  _read() {
    throw fault('ERR_METHOD_NOT_IMPLEMENTED', '_read()');
  },
  read(size) {
    return this._readableState.read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },
  push(chunk, encoding) {
    return this._readableState.accept(chunk, encoding, false);
  },
  unshift(chunk, encoding) {
    return this._readableState.accept(chunk, encoding, true);
  },
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },
  pause() {
    this._readableState.pause();
    return this;
  },
  resume() {
    this._readableState.resume();
    return this;
  },
  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },
  on(type, listener) {
    Stream.prototype.on.call(this, type, listener);
    this._readableState?.heard(type);
    return this;
  },
  removeListener(type, listener) {
    Stream.prototype.removeListener.call(this, type, listener);
    if (type === 'readable') this._readableState.unheard();
    return this;
  },
  pipe(destination, options) {
    this._readableState.pipes.push(destination);
    new Pipe(this, destination, options?.end !== false && !isStdio(destination));
    return destination;
  },
  unpipe(only) {
    const { pipes } = this._readableState;
    if (only ? !pipes.includes(only) : pipes.length === 0) return this;
    const leaving = only ? pipes.splice(pipes.indexOf(only), 1) : pipes.splice(0);
    if (pipes.length === 0) this.pause();
    for (const destination of leaving) destination.emit('unpipe', this, { hasUnpiped: false });
    return this;
  },
  // Reads from a stream that has only events.
  wrap(old) {
    let held = false;
    old.on('data', (chunk) => {
      if (this.push(chunk) || !old.pause) return;
      held = true;
      old.pause();
    });
    old.on('end', () => this.push(null));
    old.on('error', (error) => this._readableState.life.fail(error));
    for (const type of ['close', 'destroy']) old.on(type, () => this.destroy());
    this._read = () => {
      if (held) old.resume?.();
      held = false;
    };
    for (const [name, member] of Object.entries(old)) {
      if (typeof member === 'function') this[name] ??= member.bind(old);
    }
    return this;
  },
  iterator(options) {
    return Object.assign(chunksOf(this, options), { stream: this });
  },
  [Symbol.asyncIterator]() {
    return this.iterator();
  },
  compose(next, options) {
    const composed = library('internal/stream/compose').compose(this, next);
    return options?.signal ? library('internal/stream/finished').addAbortSignal(options.signal, composed) : composed;
  },
  get readable() {
    const state = this._readableState;
    return !!state && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = !!value;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    this._readableState.flowing = value;
  },
});
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

expose(Readable, '_readableState', {
  readableAborted: (state) => state.readable !== false && (state.destroyed || !!state.errored) && !state.endEmitted,
  readableBuffer: (state) => state.buffer.toArray(),
  readableDidRead: (state) => state.dataEmitted,
  readableEncoding: (state) => state.encoding,
  readableEnded: (state) => state.endEmitted,
  readableHighWaterMark: (state) => state.highWaterMark,
  readableLength: (state) => state.length,
  readableObjectMode: (state) => state.objectMode,
});

for (const name of ['map', 'filter', 'flatMap', 'drop', 'take', 'forEach', 'toArray', 'some', 'every', 'find', 'reduce']) {
  Readable.prototype[name] = function (...args) {
    return library('internal/stream/operators')[name](this, ...args);
  };
}

Object.assign(Readable, {
  ReadableState,
  from: (iterable, options) => library('internal/stream/from').readableFrom(Readable, iterable, options),
  wrap: (old, options) => new Readable({ objectMode: old.readableObjectMode ?? old.objectMode ?? true, ...options }).wrap(old),
  fromWeb: (stream, options) => library('internal/stream/web').fromWeb(Readable, { readable: stream }, options),
  toWeb: (stream, options) => library('internal/stream/web').readableToWeb(stream, options),
});

module.exports = Readable;
