// https://nodejs.org/api/stream.html#class-streamwritable
const { Buffer } = library('buffer');
const { Queue } = library('internal/queue');
const { canonical } = library('internal/encodings');
const { Stream, Life, Side, lifeMembers, inherit, expose, callHook, fault, nullChunk, badChunk, asBuffer } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

class WritableState extends Side {
  corked = 0;
  needDrain = false;
  ending = false;
  ended = false;
  prefinished = false;
  finished = false;
  #waiting = new Queue(); // the writes that _write has yet to see
  #current = null; // the one that it has
  #withinHook = false;
  #dispatching = false;
  #owed = 0; // callbacks of writes, and steps of finishing, that are still to come
  #receipt = null; // the tick that will confirm the writes which finished at once
  #finalCalled = false;
  #onFinish = [];
  #ignored = 0; // writes since one returned false

  constructor(life, options) {
    super(life, options, 'writable');
    this.decodeStrings = options?.decodeStrings !== false;
  }

  get writing() {
    return this.#current !== null;
  }

  get busy() {
    return this.#owed > 0;
  }

  getBuffer() {
    return this.#waiting.toArray();
  }

  start() {
    this.dispatch();
    this.#finishIfDone(false);
  }

  revive() {
    this.ending = this.ended = this.prefinished = this.finished = this.#finalCalled = false;
  }

  // Returns whether there is room for more, or the error that refuses this write.
  write(given, givenEncoding, callback) {
    if (given === null) throw nullChunk();
    let [chunk, encoding] = [given, givenEncoding];
    if (!this.objectMode) {
      if (encoding && encoding !== 'buffer') canonical(encoding);
      encoding ||= this.defaultEncoding;
      if (ArrayBuffer.isView(chunk)) [chunk, encoding] = [asBuffer(chunk), 'buffer'];
      else if (typeof chunk !== 'string') throw badChunk(chunk);
      else if (this.decodeStrings) [chunk, encoding] = [Buffer.from(chunk, encoding), 'buffer'];
    }
    if (this.ending || this.destroyed) {
      const error = this.ending ? fault('ERR_STREAM_WRITE_AFTER_END') : fault('ERR_STREAM_DESTROYED', 'write');
      nextTick(() => callback?.(error));
      this.life.fail(error, true);
      return error;
    }
    this.#ignored = this.needDrain && !this.hasRoom ? this.#ignored + 1 : 0;
    this.#owed++;
    this.length += this.sizeOf(chunk);
    if (this.writing || this.corked || this.errored || !this.constructed) this.#waiting.push({ chunk, encoding, callback });
    else this.#send(this.sizeOf(chunk), callback, (done) => this.stream._write(chunk, encoding, done));
    if (!this.corked || !this.hasRoom) this.show(this.#ignored);
    this.needDrain ||= !this.hasRoom;
    return this.hasRoom && !this.destroyed && !this.errored;
  }

  #send(size, callback, hook) {
    this.#current = { size, callback };
    this.#withinHook = true;
    hook(this.onwrite);
    this.#withinHook = false;
  }

  // What _write calls when it is done.
  onwrite = (error) => {
    if (!this.writing) return void this.life.fail(fault('ERR_MULTIPLE_CALLBACK'));
    const { size, callback } = this.#current;
    const atOnce = this.#withinHook;
    this.#current = null;
    this.length -= size;
    this.show();
    if (error) {
      this.life.note(error);
      const report = () => {
        this.#owed--;
        callback?.(error);
        this.#refuseWaiting();
        this.life.fail(error);
      };
      return atOnce ? nextTick(report) : report();
    }
    this.dispatch();
    if (!atOnce) return this.#confirm({ callback, count: 1 });
    if (this.#receipt && this.#receipt.callback === callback) return void this.#receipt.count++;
    if (callback || this.objectMode || this.destroyed || (this.needDrain && this.length === 0)) {
      const receipt = { callback, count: 1 };
      this.#receipt = receipt;
      return nextTick(() => this.#confirm(receipt));
    }
    this.#owed--; // with nobody to tell, Node spares the tick
    if (!this.#dispatching) this.#finishIfDone(true);
  };

  #confirm({ callback, count }) {
    this.#receipt = null;
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.#owed--;
      callback?.(null);
    }
    if (this.destroyed) this.#refuseWaiting();
    this.#finishIfDone(true);
  }

  // Hands the waiting writes to _writev together, or else to _write until one takes time.
  dispatch() {
    if (this.#dispatching || this.writing || this.corked || this.destroyed || !this.constructed) return;
    this.#dispatching = true;
    if (this.#waiting.length > 1 && this.stream._writev) {
      const batch = this.#waiting.drain();
      const callbacks = batch.map((write) => write.callback).filter(Boolean);
      const callAll = (error) => {
        for (const callback of callbacks) callback(error);
      };
      this.#owed -= batch.length - 1;
      this.#send(this.length, callbacks.length > 0 ? callAll : undefined, (done) => this.stream._writev(batch, done));
    }
    while (this.#waiting.length > 0 && !this.writing) {
      const { chunk, encoding, callback } = this.#waiting.shift();
      this.#send(this.sizeOf(chunk), callback, (done) => (this.destroyed ? done(fault('ERR_STREAM_DESTROYED', 'write')) : this.stream._write(chunk, encoding, done)));
    }
    this.#dispatching = false;
  }

  abandon() {
    if (this.#waiting.length + this.#onFinish.length > 0) nextTick(() => this.#refuseWaiting());
  }

  #refuseWaiting() {
    if (this.writing) return;
    for (const { chunk, callback } of this.#waiting.drain()) {
      this.length -= this.sizeOf(chunk);
      callback?.(this.errored ?? fault('ERR_STREAM_DESTROYED', 'write'));
    }
    this.#tellEnders(this.errored ?? fault('ERR_STREAM_DESTROYED', 'end'));
  }

  #tellEnders(outcome) {
    for (const callback of this.#onFinish.splice(0)) callback(outcome);
  }

  end(chunk, encoding, callback) {
    const written = chunk == null || this.write(chunk, encoding);
    let error = typeof written === 'boolean' ? null : written;
    if (this.corked) {
      this.corked = 1;
      this.stream.uncork();
    }
    if (!error && !this.ending && !this.errored && !this.destroyed) {
      this.ending = true;
      this.#finishIfDone(true);
      this.ended = true;
    } else if (!error && (this.finished || this.destroyed)) {
      error = fault(this.finished ? 'ERR_STREAM_ALREADY_FINISHED' : 'ERR_STREAM_DESTROYED', 'end');
    }
    if (!callback) return;
    if (error ?? this.errored) nextTick(callback, error ?? this.errored);
    else this.#onFinish.push(callback);
  }

  get #done() {
    const open = this.constructed && !this.destroyed && !this.errored && !this.closeEmitted && !this.finished;
    return this.ending && open && this.length === 0 && this.#waiting.length === 0 && !this.writing;
  }

  #finishIfDone(later) {
    if (!this.#done) return;
    if (!this.prefinished && !this.#finalCalled) this.#callFinal();
    if (this.#owed > 0) return;
    this.#owed++;
    if (later) nextTick(() => (this.#done ? this.#finish() : this.#owed--));
    else if (this.#done) this.#finish();
  }

  #callFinal() {
    const prefinish = () => {
      this.prefinished = true;
      this.stream.emit('prefinish');
    };
    if (typeof this.stream._final !== 'function') return prefinish();
    this.#finalCalled = this.#withinHook = true;
    this.#owed++;
    callHook((done) => this.stream._final(done), (error) => {
      this.#owed--;
      if (error) {
        this.#tellEnders(error);
        this.life.fail(error, this.#withinHook);
      } else if (this.#done) {
        prefinish();
        this.#owed++;
        nextTick(() => this.#finish());
      }
    }, (error) => this.life.fail(error ?? fault('ERR_MULTIPLE_CALLBACK')));
    this.#withinHook = false;
  }

  #finish() {
    const other = this.stream._readableState;
    this.#owed--;
    this.finished = true;
    this.#tellEnders(null);
    this.stream.emit('finish');
    if (this.autoDestroy && (!other || other.endEmitted || other.readable === false)) this.stream.destroy();
  }
}

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  const life = new Life(this, options);
  this._writableState = new WritableState(life, options);
  life.begin(options, ['write', 'writev', 'final']);
}

const functionOr = (value) => (typeof value === 'function' ? value : undefined);

inherit(Writable, Stream, lifeMembers);
inherit(Writable, Stream, {
  _writev: null,
  _write(chunk, encoding, done) {
    if (!this._writev) throw fault('ERR_METHOD_NOT_IMPLEMENTED', '_write()');
    this._writev([{ chunk, encoding }], done);
  },
  write(chunk, encoding, callback) {
    return this._writableState.write(chunk, functionOr(encoding) ? null : encoding, functionOr(encoding) ?? functionOr(callback)) === true;
  },
  end(...args) {
    const at = args.findIndex(functionOr);
    const [chunk, encoding] = at < 0 ? args : args.slice(0, at);
    this._writableState.end(chunk, encoding, args[at]);
    return this;
  },
  cork() {
    this._writableState.corked++;
  },
  uncork() {
    if (this._writableState.corked === 0) return;
    this._writableState.corked--;
    this._writableState.dispatch();
  },
  setDefaultEncoding(encoding) {
    canonical(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  },
  pipe() {
    this._writableState.life.fail(fault('ERR_STREAM_CANNOT_PIPE'));
  },
  get writable() {
    const state = this._writableState;
    return !!state && state.writable !== false && !state.destroyed && !state.errored && !state.ending;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = !!value;
  },
});

expose(Writable, '_writableState', {
  writableAborted: (state) => state.writable !== false && (state.destroyed || !!state.errored) && !state.finished,
  writableBuffer: (state) => state.getBuffer(),
  writableCorked: (state) => state.corked,
  writableEnded: (state) => state.ending,
  writableFinished: (state) => state.finished,
  writableHighWaterMark: (state) => state.highWaterMark,
  writableLength: (state) => state.length,
  writableNeedDrain: (state) => state.needDrain && !state.destroyed && !state.ending,
  writableObjectMode: (state) => state.objectMode,
});

// A Duplex inherits from Readable, and is a Writable too.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return Function.prototype[Symbol.hasInstance].call(this, object) || (this === Writable && object?._writableState instanceof WritableState);
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => library('internal/stream/web').fromWeb(Writable, { writable: stream }, options),
  toWeb: (stream) => library('internal/stream/web').writableToWeb(stream),
});

module.exports = Writable;
