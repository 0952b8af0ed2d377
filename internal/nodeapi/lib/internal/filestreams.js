// https://nodejs.org/api/fs.html#class-fsreadstream
const fs = library('fs');
const { Buffer } = library('buffer');
const { optionsOf } = library('internal/syscalls');
const { inherit, lifeOf } = library('internal/stream/base');
const { finished } = library('internal/stream/finished');
const Readable = library('internal/stream/readable');
const Writable = library('internal/stream/writable');

const busy = Symbol('busy'); // during a system call, the list of what waits for its end

function setUp(stream, Base, path, options, usualFlags) {
  const { fd = null, flags = usualFlags, start, autoClose = true } = options;
  if (fd === null && typeof path !== 'string' && !Buffer.isBuffer(path) && path?.protocol !== 'file:') {
    throw library('internal').invalid('path', 'of type string or an instance of Buffer or URL', path);
  }
  Object.assign(stream, { fd: fd?.fd ?? fd, path: fd === null ? path : undefined, flags, start, pos: start });
  Base.call(stream, { ...options, autoDestroy: autoClose });
}

// Reads or writes at the stream's position, and holds back the closing of the file until that is over.
function transfer(stream, name, bytes, done) {
  stream[busy] = [];
  fs[name](stream.fd, bytes, 0, bytes.length, stream.pos, (error, count) => {
    const waiting = stream[busy];
    stream[busy] = null;
    if (!error && stream.pos !== undefined) stream.pos += count;
    if (name === 'write' || !stream.destroyed) done(error, count);
    for (const resume of waiting) resume();
  });
}

const fileMembers = {
  get pending() {
    return this.fd === null;
  },
  _construct(done) {
    if (this.fd !== null) return done();
    fs.open(this.path, this.flags, (error, fd) => {
      if (error) return done(error);
      this.fd = fd;
      done();
      this.emit('open', fd);
      this.emit('ready');
    });
  },
  _destroy(error, done) {
    if (this[busy]) return void this[busy].push(() => this._destroy(error, done));
    if (this.fd === null) return done(error);
    fs.close(this.fd, (failure) => done(failure ?? error));
    this.fd = null;
  },
};

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = { highWaterMark: 65536, ...optionsOf(given) };
  Object.assign(this, { end: options.end ?? Infinity, bytesRead: 0 });
  setUp(this, Readable, path, options, 'r');
}

inherit(ReadStream, Readable, fileMembers);
inherit(ReadStream, Readable, {
  _read(size) {
    const wanted = Math.min(size, this.end + 1 - (this.pos ?? this.bytesRead));
    if (wanted <= 0) return void this.push(null);
    const buffer = Buffer.alloc(wanted);
    transfer(this, 'read', buffer, (error, count) => {
      if (error) return lifeOf(this).fail(error);
      this.bytesRead += count;
      this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  },
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = optionsOf(given);
  this.bytesWritten = 0;
  setUp(this, Writable, path, { ...options, decodeStrings: true, defaultEncoding: options.encoding }, 'w');
}

inherit(WriteStream, Writable, fileMembers);
inherit(WriteStream, Writable, {
  _writev(writes, done) {
    transfer(this, 'write', Buffer.concat(writes.map((write) => write.chunk)), (error, count = 0) => {
      this.bytesWritten += count;
      done(error);
    });
  },
  close(callback) {
    if (callback && this.closed) return binding.nextTick(callback);
    if (callback) this.on('close', callback);
    if (!lifeOf(this).autoDestroy) this.on('finish', () => this.destroy());
    this.end();
  },
});

module.exports = { ReadStream, WriteStream };
