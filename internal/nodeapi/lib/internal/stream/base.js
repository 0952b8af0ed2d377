// The Stream class, and what every kind of stream shares.
//
// A stream has a Life, and an Intake, an Outlet or both. Those do the work, and the classes only offer it to scripts.
// https://nodejs.org/api/stream.html
//
// Departure: node10 has Node 24's streams, which destroy themselves at the end and emit some events a tick apart.
const EventEmitter = library('events');
const { Buffer } = library('buffer');
const { invalid } = library('internal');

// Where a stream keeps its parts.
const [intake, outlet] = [Symbol('intake'), Symbol('outlet')];
const lifeOf = (stream) => (stream[outlet] ?? stream[intake])?.life;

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

module.exports = { Stream, intake, outlet, lifeOf, inherit, expose, listen, fault, nullChunk, badChunk, asBuffer, isStdio, defaultMarks };
