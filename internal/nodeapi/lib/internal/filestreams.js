// https://nodejs.org/api/fs.html#class-fsreadstream
const fs = library('fs');
const { Stream, readable, writable } = library('internal/stream');
const { nextTick } = binding;

class FileStream extends Stream {
  fd = null;
  pending = true;
  #busy = true;
  #next = null; // what waits for the file to be free
  #closer = null;

  constructor(path, flags) {
    super();
    this.path = path;
    nextTick(() => fs.open(path, flags, (error, fd) => {
      this.fd = fd ?? null;
      this.pending = !!error;
      // What the listeners ask for waits until they have all run.
      nextTick(() => this.#free());
      if (error) return void this.destroy(error);
      this.emit('open', fd);
      this.emit('ready');
    }));
  }

  #free() {
    const next = this.#closer ?? this.#next;
    this.#busy = false;
    this.#closer = this.#next = null;
    next?.();
  }

  _whenFree(action) {
    if (this.#busy) this.#next = action;
    else action();
  }

  // Makes one system call, when the file is open and the last one is over.
  _use(name, bytes, position, done) {
    this._whenFree(() => {
      this.#busy = true;
      fs[name](this.fd, bytes, 0, bytes.length, position, (error, count) => {
        this.#free();
        done(error, count);
      });
    });
  }

  _destroy(done) {
    const close = () => (this.fd === null ? done() : fs.close(this.fd, () => {
      this.fd = null;
      done();
    }));
    if (this.#busy) this.#closer = close;
    else close();
  }

  close(callback) {
    if (callback) this.once('close', callback);
    if (this.end) this.end();
    else this.destroy();
  }
}

class ReadStream extends readable(FileStream) {
  bytesRead = 0;
  #start;
  #end;

  constructor(path, { flags = 'r', encoding, highWaterMark = 65536, start = 0, end = Infinity }) {
    super(path, flags);
    this.readableHighWaterMark = highWaterMark;
    this.#start = start;
    this.#end = end;
    if (encoding) this.setEncoding(encoding);
  }

  _read(size) {
    const position = this.#start + this.bytesRead;
    const buffer = Buffer.alloc(Math.max(Math.min(size, this.#end + 1 - position), 0));
    this._use('read', buffer, position, (error, count) => {
      if (error || this.destroyed) return void this.destroy(error);
      this.bytesRead += count;
      this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  }
}

class WriteStream extends writable(FileStream) {
  bytesWritten = 0;

  constructor(path, { flags = 'w', highWaterMark = 65536 }) {
    super(path, flags);
    this.writableHighWaterMark = highWaterMark;
  }

  _write(bytes, done) {
    this._use('write', bytes, null, (error, count = 0) => {
      this.bytesWritten += count;
      done(error);
    });
  }

  _final(done) {
    this._whenFree(done);
  }
}

module.exports = { ReadStream, WriteStream };
