// https://nodejs.org/api/stream.html#class-streamreadable
const { Stream, outlet, inherit, expose, fault, isStdio } = library('internal/stream/base');
const { Life, lifeMembers } = library('internal/stream/life');
const { Outlet } = library('internal/stream/outlet');
const { outletView } = library('internal/stream/views');

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  const life = new Life(this, options);
  new Outlet(life, options);
  life.begin(options, ['read']);
}

inherit(Readable, Stream, lifeMembers);
inherit(Readable, Stream, outletView);
inherit(Readable, Stream, {
  _read() {
    throw fault('ERR_METHOD_NOT_IMPLEMENTED', '_read()');
  },
  read(size) {
    return this[outlet].read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },
  push(chunk, encoding) {
    return this[outlet].push(chunk, encoding);
  },
  unshift(chunk, encoding) {
    return this[outlet].unshift(chunk, encoding);
  },
  setEncoding(encoding) {
    this[outlet].decodeAs(encoding);
    return this;
  },
  pause() {
    this[outlet].tap.shut();
    return this;
  },
  resume() {
    this[outlet].tap.open();
    return this;
  },
  isPaused() {
    return this[outlet].tap.lastOrder === 'pause' || this[outlet].flowing === false;
  },
  on(type, listener) {
    Stream.prototype.on.call(this, type, listener);
    this[outlet]?.listenedFor(type);
    return this;
  },
  removeListener(type, listener) {
    Stream.prototype.removeListener.call(this, type, listener);
    if (type === 'readable') this[outlet].tap.reviewSoon();
    return this;
  },
  pipe(destination, options) {
    this[outlet].destinations.push(destination);
    new (library('internal/stream/pipe').Pipe)(this, destination, options?.end !== false && !isStdio(destination));
    return destination;
  },
  unpipe(only) {
    const { destinations } = this[outlet];
    if (only ? !destinations.includes(only) : destinations.length === 0) return this;
    const leaving = only ? destinations.splice(destinations.indexOf(only), 1) : destinations.splice(0);
    if (destinations.length === 0) this.pause();
    for (const destination of leaving) destination.emit('unpipe', this);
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
    old.on('error', (error) => this[outlet].life.fail(error));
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
    return Object.assign(library('internal/stream/chunks').chunksOf(this, options), { stream: this });
  },
  [Symbol.asyncIterator]() {
    return this.iterator();
  },
  compose(next, options) {
    const composed = library('internal/stream/compose').compose(this, next);
    return options?.signal ? library('internal/stream/finished').addAbortSignal(options.signal, composed) : composed;
  },
  get readable() {
    const side = this[outlet];
    return !!side?.enabled && !side.through && !side.life.destroyed && !side.life.errorTold;
  },
  set readable(value) {
    if (this[outlet]) this[outlet].enabled = !!value;
  },
  get readableFlowing() {
    return this[outlet].flowing;
  },
  set readableFlowing(value) {
    this[outlet].tap.flowing = value;
  },
});
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

expose(Readable, outlet, {
  readableAborted: (side) => side.enabled && !side.life.sound && !side.through,
  readableBuffer: (side) => side.chunks.toArray(),
  readableDidRead: (side) => side.touched,
  readableEncoding: (side) => side.decoder?.encoding ?? null,
  readableEnded: (side) => side.through,
  readableHighWaterMark: (side) => side.mark,
  readableLength: (side) => side.length,
  readableObjectMode: (side) => side.objectMode,
});

for (const name of ['map', 'filter', 'flatMap', 'drop', 'take', 'forEach', 'toArray', 'some', 'every', 'find', 'reduce']) {
  Readable.prototype[name] = function (...args) {
    return library('internal/stream/operators')[name](this, ...args);
  };
}

Object.assign(Readable, {
  from: (iterable, options) => library('internal/stream/from').readableFrom(Readable, iterable, options),
  wrap: (old, options) => new Readable({ objectMode: old.readableObjectMode ?? old.objectMode ?? true, ...options }).wrap(old),
  fromWeb: (stream, options) => library('internal/stream/web').fromWeb(Readable, { readable: stream }, options),
  toWeb: (stream, options) => library('internal/stream/web').readableToWeb(stream, options),
});

module.exports = Readable;
