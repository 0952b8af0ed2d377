// https://nodejs.org/api/stream.html#class-streamwritable
const { canonical } = library('internal/encodings');
const { Stream, intake, inherit, expose, fault } = library('internal/stream/base');
const { Life, lifeMembers } = library('internal/stream/life');
const { Intake } = library('internal/stream/intake');
const { intakeView } = library('internal/stream/views');

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  const life = new Life(this, options);
  new Intake(life, options);
  life.begin(options, ['write', 'writev', 'final']);
}

const functionOr = (value) => (typeof value === 'function' ? value : undefined);

inherit(Writable, Stream, lifeMembers);
inherit(Writable, Stream, intakeView);
inherit(Writable, Stream, {
  _writev: null,
  _write(chunk, encoding, done) {
    if (!this._writev) throw fault('ERR_METHOD_NOT_IMPLEMENTED', '_write()');
    this._writev([{ chunk, encoding }], done);
  },
  write(chunk, encoding, callback) {
    const side = this[intake];
    const refusal = side.write(chunk, functionOr(encoding) ? null : encoding, functionOr(encoding) ?? functionOr(callback));
    return !refusal && side.hasRoom && side.life.sound;
  },
  end(...args) {
    const at = args.findIndex(functionOr);
    const [chunk, encoding] = at < 0 ? args : args.slice(0, at);
    this[intake].end(chunk, encoding, args[at]);
    return this;
  },
  cork() {
    this[intake].corks++;
  },
  uncork() {
    if (this[intake].corks === 0) return;
    this[intake].corks--;
    this[intake].courier.catchUp();
  },
  setDefaultEncoding(encoding) {
    canonical(encoding);
    this[intake].defaultEncoding = encoding.toLowerCase();
    return this;
  },
  pipe() {
    this[intake].life.fail(fault('ERR_STREAM_CANNOT_PIPE'));
  },
  get writable() {
    const side = this[intake];
    return !!side?.enabled && side.open && side.life.sound;
  },
  set writable(value) {
    if (this[intake]) this[intake].enabled = !!value;
  },
});

expose(Writable, intake, {
  writableAborted: (side) => side.enabled && !side.life.sound && !side.through,
  writableBuffer: (side) => side.courier.backlog.toArray(),
  writableCorked: (side) => side.corks,
  writableEnded: (side) => !side.open,
  writableFinished: (side) => side.through,
  writableHighWaterMark: (side) => side.mark,
  writableLength: (side) => side.length,
  writableNeedDrain: (side) => side.owesDrain && side.open && !side.life.destroyed,
  writableObjectMode: (side) => side.objectMode,
});

// A Duplex inherits from Readable, and is a Writable too.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return Function.prototype[Symbol.hasInstance].call(this, object) || (this === Writable && !!object?.[intake]);
  },
});

Object.assign(Writable, {
  fromWeb: (stream, options) => library('internal/stream/web').fromWeb(Writable, { writable: stream }, options),
  toWeb: (stream) => library('internal/stream/web').writableToWeb(stream),
});

module.exports = Writable;
