// As much of Node's streams as files and sockets need, with the same ticks. Scripts cannot require it.
// https://nodejs.org/api/stream.html
const EventEmitter = library('events');
const { Buffer } = library('buffer');
const { nextTick } = binding;

// A subclass supplies _destroy, and _read or _write and _final.
class Stream extends EventEmitter {
  destroyed = false;
  closed = false;
  errored = null;

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    this._destroy((emitsClose = true) => nextTick(() => {
      if (error) this.emit('error', error);
      this.closed = true;
      if (emitsClose) this.emit('close');
    }));
    return this;
  }

  _sideEnded() {
    if (this.readableEnded !== false && this.writableFinished !== false) this.destroy();
  }
}

// The number of bytes at the end that are only the start of a character.
const unfinished = (bytes, encoding) => {
  if (/^base64/.test(encoding)) return bytes.length % 3;
  if (/16|ucs/.test(encoding)) return bytes.length % 2;
  for (let back = 1; /^utf-?8$/i.test(encoding) && back <= Math.min(3, bytes.length); back++) {
    const byte = bytes[bytes.length - back];
    if (byte >> 6 !== 0b10) return Math.clz32(~(byte << 24)) > back ? back : 0;
  }
  return 0;
};

const readable = (Base) => class Readable extends Base {
  readableEnded = false;
  readableFlowing = null;
  readableLength = 0;
  readableHighWaterMark = 65536;
  readableEncoding = null;
  #chunks = [];
  #partial = Buffer.alloc(0);
  #reading = false;
  #atEnd = false;
  #wanted = false; // a read found too little, so more data has to be announced
  #scheduled = new Set();
  #pipes = new Map();

  get readable() {
    return !this.readableEnded && !this.destroyed;
  }

  #soon(name, step) {
    if (this.#scheduled.has(name)) return;
    this.#scheduled.add(name);
    nextTick(() => {
      this.#scheduled.delete(name);
      step();
    });
  }

  on(type, listener) {
    super.on(type, listener);
    if (type === 'data' && this.readableFlowing !== false) this.resume();
    if (type === 'readable' && !this.readableEnded) {
      this.readableFlowing = false;
      this.#wanted = true;
      this.#soon('readable', () => (this.readableLength > 0 ? this.#announce() : this.read(0)));
    }
    return this;
  }

  addListener(type, listener) {
    return this.on(type, listener);
  }

  setEncoding(encoding = 'utf8') {
    this.readableEncoding = encoding;
    this.#chunks = this.#chunks.map((chunk) => this.#decode(Buffer.from(chunk)));
    this.readableLength = this.#chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    return this;
  }

  #decode(chunk) {
    if (!this.readableEncoding) return chunk;
    const bytes = Buffer.concat([this.#partial, chunk]);
    const whole = bytes.length - unfinished(bytes, this.readableEncoding);
    this.#partial = bytes.subarray(whole);
    return bytes.toString(this.readableEncoding, 0, whole);
  }

  isPaused() {
    return this.readableFlowing === false;
  }

  pause() {
    if (this.readableFlowing === false) return this;
    this.readableFlowing = false;
    this.emit('pause');
    return this;
  }

  resume() {
    if (this.readableFlowing) return this;
    this.readableFlowing = this.listenerCount('readable') === 0;
    this.#soon('resume', () => {
      this.read(0);
      this.emit('resume');
      this.#flow();
    });
    return this;
  }

  #flow() {
    while (this.readableFlowing && this.read() !== null);
  }

  #announce() {
    if (!this.destroyed && (this.readableLength > 0 || this.#atEnd)) this.emit('readable');
    this.#wanted = !this.readableFlowing && !this.#atEnd && this.readableLength <= this.readableHighWaterMark;
    this.#flow();
  }

  #take(size) {
    this.readableLength -= size;
    if (this.#chunks[0].length === size) return this.#chunks.shift();
    const all = this.readableEncoding ? this.#chunks.join('') : Buffer.concat(this.#chunks);
    this.#chunks = all.length > size ? [all.slice(size)] : [];
    return all.slice(0, size);
  }

  read(size) {
    if (size === undefined) size = this.readableFlowing ? this.#chunks[0]?.length ?? 0 : this.readableLength;
    else if (size > this.readableHighWaterMark) this.readableHighWaterMark = size;
    if (size > this.readableLength) size = this.#atEnd ? this.readableLength : 0;
    if (!this.#atEnd && !this.#reading && !this.destroyed && this.readableLength - size < this.readableHighWaterMark) {
      this.#reading = true;
      this._read(this.readableHighWaterMark);
    }
    const chunk = size > 0 ? this.#take(size) : null;
    if (chunk === null || this.readableLength === 0) this.#wanted = true;
    if (this.#atEnd && this.readableLength === 0) this.#soon('end', () => this.#end());
    if (chunk !== null && !this.closed) this.emit('data', chunk);
    return chunk;
  }

  #end() {
    if (this.readableEnded || this.closed || this.errored) return;
    this.readableEnded = true;
    this.emit('end');
    if (this.writable && this.allowHalfOpen === false) nextTick(() => this.writable && this.end());
    else this._sideEnded();
  }

  // Takes the result of a _read, which is never given at once. null is the end.
  push(bytes) {
    this.#reading = false;
    const chunk = bytes === null ? this.#partial.toString(this.readableEncoding) : this.#decode(bytes);
    if (chunk.length > 0 && this.readableFlowing && this.readableLength === 0) {
      this.emit('data', chunk);
    } else if (chunk.length > 0) {
      this.#chunks.push(chunk);
      this.readableLength += chunk.length;
      if (this.#wanted && bytes !== null) this.#soon('announce', () => this.#announce());
    }
    if (bytes === null) {
      this.#atEnd = true;
      this.#announce();
    } else {
      this.#soon('more', () => this.read(0));
    }
  }

  pipe(destination, { end = true } = {}) {
    const listeners = {
      data: (chunk) => {
        if (destination.write(chunk) !== false) return;
        this.pause();
        destination.once('drain', () => this.resume());
      },
      end: () => end && destination.end?.(),
    };
    this.#pipes.set(destination, listeners);
    this.once('end', listeners.end).on('data', listeners.data);
    destination.emit('pipe', this);
    this.resume();
    return destination;
  }

  unpipe(only) {
    for (const [destination, { data, end }] of this.#pipes) {
      if (only && only !== destination) continue;
      this.#pipes.delete(destination);
      this.off('data', data).off('end', end);
      destination.emit('unpipe', this);
    }
    return this.#pipes.size === 0 ? this.pause() : this;
  }

  async *[Symbol.asyncIterator]() {
    let wake = () => {};
    let over = this.closed;
    this.on('readable', () => wake()).on('error', () => {}).on('close', () => {
      over = true;
      wake();
    });
    try {
      for (;;) {
        const chunk = this.destroyed ? null : this.read();
        if (chunk !== null) yield chunk;
        else if (!over) await new Promise((resolve) => (wake = resolve));
        else if (this.errored) throw this.errored;
        else return;
      }
    } finally {
      this.destroy();
    }
  }
};

const writable = (Base) => class Writable extends Base {
  writableEnded = false;
  writableFinished = false;
  writableLength = 0;
  writableHighWaterMark = 65536;
  writableNeedDrain = false;
  #queue = [];
  #writing = false;
  #finishing = false;
  #onFinish = [];

  get writable() {
    return !this.writableEnded && !this.destroyed;
  }

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return this.write(chunk, undefined, encoding);
    if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) throw library('internal').invalid('chunk', 'a string or a Buffer', chunk);
    if (!this.writable) {
      const error = this.writableEnded
        ? binding.error('Error', 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
        : binding.error('Error', 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
      if (callback) nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    const bytes = Buffer.from(chunk, encoding);
    this.writableLength += bytes.length;
    this.#queue.push({ bytes, callback });
    this.#writeNext();
    if (this.writableLength >= this.writableHighWaterMark) this.writableNeedDrain = true;
    return this.writableLength < this.writableHighWaterMark;
  }

  // Writes all that waits in one go.
  #writeNext() {
    if (this.#writing || this.#queue.length === 0 || this.destroyed) return;
    const batch = this.#queue.splice(0);
    const bytes = Buffer.concat(batch.map((write) => write.bytes));
    let atOnce = true;
    this.#writing = true;
    this._write(bytes, (error) => {
      this.#writing = false;
      this.writableLength -= bytes.length;
      if (!error) this.#writeNext();
      if (atOnce) nextTick(() => this.#confirm(batch, error));
      else this.#confirm(batch, error);
    });
    atOnce = false;
  }

  #confirm(batch, error) {
    if (this.writableNeedDrain && this.writableLength === 0 && this.writable) {
      this.writableNeedDrain = false;
      this.emit('drain');
    }
    for (const { callback } of batch) callback?.(error ?? null);
    if (error) this.destroy(error);
    else this.#finishIfDone();
  }

  end(...args) {
    if (typeof args.at(-1) === 'function') this.#onFinish.push(args.pop());
    if (args[0] != null) this.write(...args);
    this.writableEnded = true;
    this.#finishIfDone();
    return this;
  }

  #finishIfDone() {
    if (!this.writableEnded || this.#finishing || this.#writing || this.#queue.length > 0 || this.destroyed) return;
    this.#finishing = true;
    this._final(() => nextTick(() => {
      if (this.destroyed) return;
      this.writableFinished = true;
      for (const callback of this.#onFinish.splice(0)) callback(null);
      this.emit('finish');
      this._sideEnded();
    }));
  }
};

module.exports = { Stream, readable, writable };
