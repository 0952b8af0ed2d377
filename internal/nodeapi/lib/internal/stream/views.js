// _readableState and _writableState are undocumented, but packages read them, and streams that come in packages have them too.
// Here each is only a view, with the fields that packages use.
const { intake, outlet } = library('internal/stream/base');

const ofEither = {
  length: (side) => side.length,
  objectMode: [(side) => side.objectMode, (side, value) => (side.objectMode = value)],
  highWaterMark: [(side) => side.mark, (side, value) => (side.mark = value)],
  autoDestroy: [({ life }) => life.autoDestroy, ({ life }, value) => (life.autoDestroy = value)],
  emitClose: [({ life }) => life.emitClose, ({ life }, value) => (life.emitClose = value)],
  destroyed: ({ life }) => life.destroyed,
  closed: ({ life }) => life.closed,
  closeEmitted: ({ life }) => life.gone,
  errored: ({ life }) => life.error,
  errorEmitted: [({ life }) => life.errorTold, ({ life }, value) => (life.errorTold = value)],
};

const ofOutlet = {
  readable: (side) => side.enabled,
  ended: (side) => side.supplier.dry,
  endEmitted: (side) => side.through,
  dataEmitted: (side) => side.stream.readableDidRead,
  flowing: (side) => side.flowing,
  encoding: (side) => side.stream.readableEncoding,
  buffer: (side) => side.stream.readableBuffer,
  pipes: (side) => side.destinations,
};

const ofIntake = {
  writable: (side) => side.enabled,
  ending: (side) => !side.open,
  ended: (side) => !side.open,
  finished: (side) => side.through,
  needDrain: (side) => side.owesDrain,
  corked: (side) => side.corks,
  pendingcb: (side) => side.unanswered,
  getBuffer: (side) => () => side.stream.writableBuffer,
};

const sides = new WeakMap(); // by view

// Returns the accessor by which a stream offers the view of one side.
function offer(name, slot, fields) {
  const prototype = {};
  for (const [field, access] of Object.entries({ ...ofEither, ...fields })) {
    const [read, write] = [access].flat();
    Object.defineProperty(prototype, field, {
      enumerable: true,
      get() {
        return read(sides.get(this));
      },
      set(value) {
        write?.(sides.get(this), value);
      },
    });
  }
  return {
    get [name]() {
      const side = this[slot];
      if (side && !side.view) {
        side.view = Object.create(prototype);
        sides.set(side.view, side);
      }
      return side?.view;
    },
    set [name](value) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  };
}

module.exports = { outletView: offer('_readableState', outlet, ofOutlet), intakeView: offer('_writableState', intake, ofIntake) };
