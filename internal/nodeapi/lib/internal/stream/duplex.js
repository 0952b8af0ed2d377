// https://nodejs.org/api/stream.html#duplex-and-transform-streams
const { intake, outlet, inherit, fault } = library('internal/stream/base');
const { Life } = library('internal/stream/life');
const { Intake } = library('internal/stream/intake');
const { Outlet } = library('internal/stream/outlet');
const Readable = library('internal/stream/readable');
const Writable = library('internal/stream/writable');
const nextTick = binding.natives.Ticker();

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  const life = Object.assign(new Life(this, options), { duplex: true });
  const sides = { readable: new Outlet(life, options), writable: new Intake(life, options) };
  for (const [name, side] of Object.entries(sides)) {
    if (options?.[name] === false) side.disable();
  }
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  life.begin(options, ['read', 'write', 'writev', 'final']);
}

inherit(Duplex, Readable);
for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(Writable.prototype))) {
  if (!(name in Duplex.prototype)) Object.defineProperty(Duplex.prototype, name, member);
}

Object.assign(Duplex, {
  from: (source) => library('internal/stream/compose').duplexFrom(source),
  fromWeb: (pair, options) => library('internal/stream/web').fromWeb(Duplex, pair, { allowHalfOpen: false, ...options }),
  toWeb: (duplex) => ({ writable: Writable.toWeb(duplex), readable: Readable.toWeb(duplex) }),
});

// The callback of a write, which is kept back until the reader wants more.
const withheld = Symbol('withheld');

function release() {
  const done = this[withheld];
  this[withheld] = null;
  done?.();
}

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  // With no room on the readable side, nothing should wait on the writable side either.
  const unbuffered = (options?.highWaterMark ?? options?.readableHighWaterMark) === 0;
  Duplex.call(this, unbuffered ? { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark: options.writableHighWaterMark || 0 } : options);
  this[outlet].supplier.betweenCalls = true; // its pushes come from writes, not from _read
  for (const name of ['transform', 'flush']) {
    if (typeof options?.[name] === 'function') this[`_${name}`] = options[name];
  }
  // A subclass with a _final of its own still has to flush.
  this.on('prefinish', () => this._final !== flush && flush.call(this, (error) => error && this.destroy(error)));
}

function flush(done) {
  const close = (error, rest) => {
    if (error) return done(error);
    if (rest != null) this.push(rest);
    this.push(null);
    done();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(close);
  else close();
}

inherit(Transform, Duplex, {
  _final: flush,
  _read: release,
  _transform() {
    throw fault('ERR_METHOD_NOT_IMPLEMENTED', '_transform()');
  },
  _write(chunk, encoding, done) {
    const output = this[outlet];
    const before = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return done(error);
      if (result != null) this.push(result);
      if (output.supplier.dry) nextTick(done);
      else if (output.length > before && output.length >= output.mark && this[intake].open) this[withheld] = done;
      else done();
    });
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

inherit(PassThrough, Transform, {
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  },
});

function duplexPair(options) {
  const ends = [1, 0].map((other) => Object.assign(new Duplex(options), {
    _read: release,
    _write(chunk, _encoding, done) {
      if (chunk.length === 0) return nextTick(done);
      ends[other].push(chunk);
      ends[other][withheld] = done;
    },
    _final(done) {
      ends[other].on('end', done).push(null);
    },
  }));
  return ends;
}

module.exports = { Duplex, Transform, PassThrough, duplexPair };
