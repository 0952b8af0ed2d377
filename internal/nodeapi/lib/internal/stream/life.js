// A stream's life from _construct to close, which its two sides share.
// https://nodejs.org/api/stream.html#api-for-stream-implementers
const EventEmitter = library('events');
const { abortError } = library('internal');
const { Stream, lifeOf, fault, defaultMarks } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

// Calls one of a stream's own hooks. What it throws counts as what it reports.
function callHook(hook, done, again = () => {}) {
  let report = (error) => {
    report = again;
    done(error);
  };
  try {
    hook((error) => report(error));
  } catch (error) {
    report(error);
  }
}

// A life only goes forward: destroy is called, _destroy calls back, and a tick later everybody is told.
const [alive, dying, dead, gone] = [0, 1, 2, 3];

class Life {
  ready = true; // _construct is over, if there is one
  error = null; // the first
  errorTold = false;
  sides = [];
  #stage = alive;
  #postponed = null; // a destroy that came during _construct

  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
  }

  get destroyed() {
    return this.#stage >= dying;
  }

  set destroyed(value) {
    this.#stage = value ? Math.max(this.#stage, dying) : alive;
  }

  get closed() {
    return this.#stage >= dead;
  }

  get gone() {
    return this.#stage === gone;
  }

  get sound() {
    return this.#stage === alive && !this.error;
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
    this.ready = false;
    const twice = (error) => nextTick(() => this.fail(error ?? fault('ERR_MULTIPLE_CALLBACK')));
    nextTick(() => callHook((done) => stream._construct(done), (error) => nextTick(() => this.#start(error)), twice));
  }

  #start(error) {
    this.ready = true;
    if (this.destroyed) this.#postponed?.(error);
    else if (error) this.fail(error, true);
    else for (const side of this.sides) side.start();
  }

  note(error) {
    if (error) this.error ??= error;
  }

  // An error ends the stream, or is only emitted if the stream does not destroy itself.
  fail(error, later) {
    if (this.destroyed) return;
    if (this.autoDestroy) return void this.stream.destroy(error);
    this.note(error);
    if (later) nextTick(() => this.#tell(error));
    else this.#tell(error);
  }

  #tell(error) {
    if (!error || this.errorTold) return;
    this.errorTold = true;
    this.stream.emit('error', error);
  }

  // Each side calls this once it is through.
  retire() {
    if (this.autoDestroy && this.sides.every((side) => side.through || !side.enabled)) this.stream.destroy();
  }

  destroy(error, callback) {
    if (this.destroyed) return void callback?.();
    for (const side of this.sides) side.abandon();
    this.note(error);
    this.#stage = dying;
    const tearDown = (other) => callHook((done) => this.stream._destroy(error || other || null, done), (outcome) => this.#bury(outcome, callback));
    if (this.ready) tearDown();
    else this.#postponed = tearDown;
  }

  #bury(error, callback) {
    this.note(error);
    if (this.destroyed) this.#stage = dead;
    callback?.(error);
    nextTick(() => {
      this.#tell(error);
      if (this.destroyed) this.#stage = gone;
      for (const side of this.sides) side.show();
      if (this.emitClose) this.stream.emit('close');
    });
  }

  // Makes the stream as new, for a socket that connects again.
  revive() {
    [this.#stage, this.error, this.errorTold] = [alive, null, false];
    for (const side of this.sides) side.revive();
  }
}

// What an Intake and an Outlet have alike: an amount that is held, and a mark for it.
class Side {
  length = 0;
  enabled = true;
  #gauge = null;
  #shown = 0;
  #name;

  // slot is where the stream keeps it, and name is what the options call it.
  constructor(life, options, slot, name) {
    const own = (option) => (life.duplex ? options?.[name + option] : undefined);
    const key = options?.highWaterMark == null && life.duplex ? `${name}HighWaterMark` : 'highWaterMark';
    Object.assign(this, { life, stream: life.stream, objectMode: !!(options?.objectMode || own('ObjectMode')), defaultEncoding: options?.defaultEncoding ?? 'utf8' });
    this.#name = name;
    this.mark = options?.[key] ?? defaultMarks[this.objectMode ? 'objects' : 'bytes'];
    if (!Number.isInteger(this.mark) || this.mark < 0) {
      throw binding.error('TypeError', 'ERR_INVALID_ARG_VALUE', `The property 'options.${key}' is invalid. Received ${binding.inspect(this.mark)}`);
    }
    library('internal/encodings').canonical(this.defaultEncoding);
    Object.defineProperty(life.stream, slot, { value: this, configurable: true });
    life.sides.push(this);
  }

  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }

  get hasRoom() {
    return this.length < this.mark || this.length === 0;
  }

  // Tells the trace how full the buffer is. One that never holds anything is never mentioned.
  show(ignored = 0) {
    if (this.life.gone ? !this.#gauge : this.length === this.#shown) return;
    this.#gauge ??= binding.natives.Gauge(String(this.stream.constructor?.name), this.#name, this.objectMode);
    this.#shown = this.length;
    this.#gauge(this.length, this.mark, ignored, this.life.gone);
  }

  abandon() {}
}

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
    return lifeOf(this)?.error ?? null;
  },
  destroy(error, callback) {
    lifeOf(this).destroy(error, typeof callback === 'function' ? callback : undefined);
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

module.exports = { Life, Side, lifeMembers, callHook };
