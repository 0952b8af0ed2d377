// What every stream has: the Stream class, and a life from _construct to close.
// https://nodejs.org/api/stream.html
//
// Departure: node10 has Node 24's streams, which destroy themselves at the end and emit some events a tick apart.
const EventEmitter = library('events');
const { Buffer } = library('buffer');
const { abortError, invalid } = library('internal');
const nextTick = binding.natives.Ticker();

const faults = {
  ERR_MULTIPLE_CALLBACK: () => 'Callback called multiple times',
  ERR_METHOD_NOT_IMPLEMENTED: (name) => `The ${name} method is not implemented`,
  ERR_STREAM_ALREADY_FINISHED: (name) => `Cannot call ${name} after a stream was finished`,
  ERR_STREAM_CANNOT_PIPE: () => 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: (name) => `Cannot call ${name} after a stream was destroyed`,
  ERR_STREAM_PREMATURE_CLOSE: () => 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: () => 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: () => 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: () => 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: () => 'write after end',
};
const fault = (code, name) => binding.error('Error', code, faults[code](name));
const nullChunk = () => binding.error('TypeError', 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
const badChunk = (chunk) => invalid('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
const asBuffer = (view) => (Buffer.isBuffer(view) ? view : Buffer.from(view.buffer, view.byteOffset, view.byteLength));

const defaultMarks = { bytes: binding.node10 ? 16384 : 65536, objects: 16 };

// Streams are functions, not classes, because older code inherits with Readable.call(this).
function inherit(child, parent, members = {}) {
  Object.setPrototypeOf(child, parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
  for (const key of Reflect.ownKeys(members)) {
    const member = Object.getOwnPropertyDescriptor(members, key);
    Object.defineProperty(child.prototype, key, { ...member, enumerable: 'value' in member });
  }
}

function Stream(options) {
  EventEmitter.call(this, options);
}

inherit(Stream, EventEmitter, {
  // The pipe of a stream that has only events, from before Readable.
  pipe(destination, options) {
    const ends = !isStdio(destination) && options?.end !== false;
    let over = false;
    const last = (method) => () => {
      if (ends && !over) destination[method]?.();
      over = true;
    };
    const fail = function (error) {
      undo();
      if (this.listenerCount('error') === 0) this.emit('error', error);
    };
    const undo = listen([
      [this, 'data', (chunk) => destination.writable && destination.write(chunk) === false && this.pause?.()],
      [destination, 'drain', () => this.readable && this.resume?.()],
      [this, 'end', last('end')], [this, 'close', last('destroy')], [this, 'error', fail], [destination, 'error', fail],
      [this, 'end', () => undo()], [this, 'close', () => undo()], [destination, 'close', () => undo()],
    ]);
    destination.emit('pipe', this);
    return destination;
  },
});

const isStdio = (stream) => stream === process.stdout || stream === process.stderr;

// Adds each [emitter, type, listener], and returns what takes them all off again.
function listen(entries) {
  for (const [emitter, type, listener] of entries) emitter.on(type, listener);
  return () => {
    for (const [emitter, type, listener] of entries) emitter.removeListener(type, listener);
  };
}

// Calls one of a stream's own hooks. What it throws counts as what it reports.
function callHook(hook, done, again = () => {}) {
  let called = false;
  const report = (error) => {
    if (called) return again(error);
    called = true;
    done(error);
  };
  try {
    hook(report);
  } catch (error) {
    report(error);
  }
}

// A Life is what the two sides of a stream share.
class Life {
  constructed = true;
  destroyed = false;
  closed = false;
  errored = null;
  errorEmitted = false;
  closeEmitted = false;
  sides = [];
  #postponed = null; // a destroy that came during _construct

  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
  }

  // Takes the hooks that the options give, and starts _construct.
  begin(options, hooks) {
    const { stream } = this;
    for (const name of [...hooks, 'destroy', 'construct']) {
      if (typeof options?.[name] === 'function') stream[`_${name}`] = options[name];
    }
    Stream.call(stream, options);
    if (options?.signal) library('internal/stream/finished').addAbortSignal(options.signal, stream);
    if (typeof stream._construct !== 'function') return;
    this.constructed = false;
    const twice = (error) => nextTick(() => this.fail(error ?? fault('ERR_MULTIPLE_CALLBACK')));
    nextTick(() => callHook((done) => stream._construct(done), (error) => nextTick(() => this.#ready(error)), twice));
  }

  #ready(error) {
    this.constructed = true;
    if (this.destroyed) this.#postponed?.(error);
    else if (error) this.fail(error, true);
    else for (const side of this.sides) side.start();
  }

  note(error) {
    if (error) this.errored ??= error;
  }

  // An error ends the stream, or is only emitted if the stream does not destroy itself.
  fail(error, later) {
    if (this.destroyed) return;
    if (this.autoDestroy) return void this.stream.destroy(error);
    this.note(error);
    if (later) nextTick(() => this.#announce(error));
    else this.#announce(error);
  }

  #announce(error) {
    if (!error || this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit('error', error);
  }

  destroy(error, callback) {
    if (this.destroyed) return void (typeof callback === 'function' && callback());
    for (const side of this.sides) side.abandon();
    this.note(error);
    this.destroyed = true;
    const tearDown = (other) => callHook((done) => this.stream._destroy(error || other || null, done), (outcome) => {
      this.note(outcome);
      this.closed = true;
      if (typeof callback === 'function') callback(outcome);
      nextTick(() => {
        this.#announce(outcome);
        this.closeEmitted = true;
        for (const side of this.sides) side.show();
        if (this.emitClose) this.stream.emit('close');
      });
    });
    if (this.constructed) tearDown();
    else this.#postponed = tearDown;
  }

  // Makes the stream as new, for a socket that connects again.
  revive() {
    Object.assign(this, { destroyed: false, closed: false, errored: null, errorEmitted: false, closeEmitted: false });
    for (const side of this.sides) side.revive();
  }
}

// A Side is a stream's _readableState or _writableState. Packages read those, so the fields that they know keep their names.
class Side {
  length = 0;
  #gauge = null;
  #shown = 0;
  #name;

  constructor(life, options, name) {
    const duplex = life.duplex === true;
    Object.defineProperties(this, { life: { value: life }, stream: { value: life.stream } });
    this.#name = name;
    this.objectMode = !!(options?.objectMode || (duplex && options?.[`${name}ObjectMode`]));
    const key = options?.highWaterMark == null && duplex ? `${name}HighWaterMark` : 'highWaterMark';
    this.highWaterMark = options?.[key] ?? defaultMarks[this.objectMode ? 'objects' : 'bytes'];
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) {
      throw binding.error('TypeError', 'ERR_INVALID_ARG_VALUE', `The property 'options.${key}' is invalid. Received ${binding.inspect(this.highWaterMark)}`);
    }
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    library('internal/encodings').canonical(this.defaultEncoding);
    life.sides.push(this);
  }

  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }

  get hasRoom() {
    return this.length < this.highWaterMark || this.length === 0;
  }

  // Tells the trace how full the buffer is. One that never holds anything is never mentioned.
  show(ignored = 0) {
    const gone = this.life.closeEmitted;
    if (gone ? !this.#gauge : this.length === this.#shown) return;
    this.#gauge ??= binding.natives.Gauge(String(this.stream.constructor?.name), this.#name, this.objectMode);
    this.#shown = this.length;
    this.#gauge(this.length, this.highWaterMark, ignored, gone);
  }

  abandon() {}
}

for (const name of ['constructed', 'destroyed', 'closed', 'errored', 'errorEmitted', 'closeEmitted', 'autoDestroy', 'emitClose']) {
  Object.defineProperty(Side.prototype, name, {
    get() {
      return this.life[name];
    },
    set(value) {
      this.life[name] = value;
    },
  });
}

const lifeOf = (stream) => (stream._readableState ?? stream._writableState)?.life;

// The members that Readable and Writable have alike.
const lifeMembers = {
  get destroyed() {
    return lifeOf(this)?.destroyed ?? false;
  },
  set destroyed(value) {
    if (lifeOf(this)) lifeOf(this).destroyed = value;
  },
  get closed() {
    return lifeOf(this)?.closed ?? false;
  },
  get errored() {
    return lifeOf(this)?.errored ?? null;
  },
  destroy(error, callback) {
    lifeOf(this).destroy(error, callback);
    return this;
  },
  _destroy(error, done) {
    done(error);
  },
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
  [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() {
    const error = this.destroyed || (this.readableEnded ?? this.writableFinished) ? null : abortError({});
    this.destroy(error);
    return new Promise((resolve, reject) => {
      library('internal/stream/finished').finished(this, (outcome) => (outcome && outcome !== error ? reject(outcome) : resolve(null)));
    });
  },
};

// Gives a class a getter for each entry, which reads from one of its sides.
function expose(Class, side, getters) {
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(Class.prototype, name, {
      configurable: true,
      get() {
        return this[side] && read(this[side]);
      },
    });
  }
}

module.exports = { Stream, Life, Side, lifeMembers, inherit, expose, listen, callHook, fault, nullChunk, badChunk, asBuffer, isStdio, defaultMarks };
