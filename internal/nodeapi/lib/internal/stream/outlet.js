// The readable side of a stream. A Supplier gets chunks from _read, the Outlet keeps them until they are taken, and a Bell
// tells a reader who takes them by hand that there are some.
// https://nodejs.org/api/stream.html#two-reading-modes
const { Buffer } = library('buffer');
const { Queue } = library('internal/queue');
const { outlet, fault, badChunk, asBuffer } = library('internal/stream/base');
const { Side } = library('internal/stream/life');
const nextTick = binding.natives.Ticker();

// A Supplier calls _read, and not again until that has pushed.
class Supplier {
  #side;
  #status = 'idle'; // or 'asked', or 'dry' once it has pushed null
  #refilling = false;
  // What is pushed between calls of _read may go straight to the listeners. What is pushed in one, or before the first, may not.
  betweenCalls = false;
  // It reads nothing ahead until its first call.
  patient = false;

  constructor(side) {
    this.#side = side;
  }

  get asked() {
    return this.#status === 'asked';
  }

  get dry() {
    return this.#status === 'dry';
  }

  get free() {
    return this.#status === 'idle' && this.#side.life.ready;
  }

  answered() {
    if (this.asked) this.#status = 'idle';
  }

  setDry(dry) {
    this.#status = dry ? 'dry' : 'idle';
  }

  ask() {
    const { stream, life, mark } = this.#side;
    this.#status = 'asked';
    this.betweenCalls = this.patient = false;
    try {
      stream._read(mark);
    } catch (error) {
      life.fail(error);
    }
    this.betweenCalls = true;
  }

  // A tick from now, reads ahead for as long as that brings something and there is room.
  refillSoon() {
    if (this.#refilling || this.patient || this.asked || !this.#side.life.ready) return;
    this.#refilling = true;
    nextTick(() => {
      const side = this.#side;
      for (let before = -1; before !== side.length && this.free; ) {
        before = side.length;
        if (before < side.mark || (side.flowing && before === 0)) side.stream.read(0);
      }
      this.#refilling = false;
    });
  }
}

// A Bell emits readable. It is set when a reader comes away short, and after one ring it is silent until somebody reads.
class Bell {
  #side;
  #silent = false;
  isSet = false;

  constructor(side) {
    this.#side = side;
  }

  rewind() {
    this.#silent = false;
  }

  setIf(short) {
    this.isSet ||= short;
  }

  ringSoon() {
    if (!this.#silent) nextTick(() => this.#ring());
    [this.isSet, this.#silent] = [false, true];
  }

  ringNow() {
    [this.isSet, this.#silent] = [false, true];
    this.#ring();
  }

  #ring() {
    const side = this.#side;
    if (side.life.sound && (side.length > 0 || side.supplier.dry)) {
      side.stream.emit('readable');
      this.rewind();
    }
    this.setIf(!side.flowing && !side.supplier.dry && side.length <= side.mark);
    side.pour();
  }
}

// Who takes the chunks: nobody yet, a listener for data, or a reader by hand, who has the last word.
// https://nodejs.org/api/stream.html#three-states
class Tap {
  #side;
  #opening = false; // a tick will start the flow
  #byHand = false;
  flowing = null;
  lastOrder = null; // 'pause' or 'resume'

  constructor(side) {
    this.#side = side;
  }

  #hasListener(type) {
    return this.#side.stream.listenerCount(type) > 0;
  }

  shut() {
    const wasShut = this.flowing === false;
    this.flowing = false;
    if (!wasShut) this.#side.stream.emit('pause');
    this.lastOrder = 'pause';
  }

  open() {
    this.lastOrder = 'resume';
    if (this.flowing) return;
    this.flowing = !this.#byHand;
    if (!this.#opening) nextTick(() => this.#startFlow());
    this.#opening = true;
  }

  #startFlow() {
    const side = this.#side;
    side.prime();
    this.#opening = false;
    side.stream.emit('resume');
    side.pour();
    if (this.flowing) side.prime();
  }

  dataWanted() {
    this.#byHand ||= this.#hasListener('readable');
    if (this.flowing !== false) this.#side.stream.resume();
  }

  // Reports whether that is news.
  takeByHand() {
    if (this.#byHand) return false;
    [this.#byHand, this.flowing] = [true, false];
    return true;
  }

  // Chooses again, a tick after a listener for readable has gone.
  reviewSoon() {
    nextTick(() => {
      this.#byHand = this.#hasListener('readable');
      if (this.#opening && this.lastOrder === 'resume') this.flowing = true;
      else if (this.#hasListener('data')) this.#side.stream.resume();
      else if (!this.#byHand) this.flowing = null;
    });
  }
}

class Outlet extends Side {
  supplier = new Supplier(this);
  tap = new Tap(this);
  #bell = new Bell(this);
  chunks = new Queue();
  decoder = null;
  touched = false; // a chunk has been given out
  through = false; // end has been emitted
  destinations = [];
  fullDestinations = new Set(); // since the last chunk

  constructor(life, options) {
    super(life, options, outlet, 'readable');
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get flowing() {
    return this.tap.flowing;
  }

  get #spent() {
    return this.supplier.dry && this.length === 0;
  }

  start() {
    if (this.#bell.isSet) this.supplier.refillSoon();
  }

  // For a Duplex that is only written to.
  disable() {
    [this.enabled, this.through] = [false, true];
    this.supplier.setDry(true);
  }

  revive() {
    this.through = false;
    this.supplier.setDry(false);
  }

  decodeAs(encoding) {
    this.decoder = new (library('string_decoder').StringDecoder)(encoding);
    const text = this.chunks.drain().map((chunk) => this.decoder.write(chunk)).join('');
    if (text) this.chunks.push(text);
    this.length = text.length;
  }

  listenedFor(type) {
    if (type === 'data') this.tap.dataWanted();
    if (type !== 'readable' || this.through || !this.tap.takeByHand()) return;
    this.#bell.rewind();
    this.#bell.setIf(true);
    if (this.length > 0) this.#bell.ringSoon();
    else if (!this.supplier.asked) nextTick(() => this.stream.read(0));
  }

  // push and unshift report whether more is wanted.
  push(given, encoding) {
    if (given === null) return this.#runDry();
    const chunk = this.#admit(given, encoding, this.supplier.dry && 'ERR_STREAM_PUSH_AFTER_EOF');
    if (chunk === null) return false;
    this.supplier.answered();
    if (this.#counts(chunk)) this.#keep(this.decoder && !(this.objectMode && encoding) ? this.decoder.write(chunk) : chunk, 'push');
    this.supplier.refillSoon();
    return !this.supplier.dry && this.hasRoom;
  }

  unshift(given, encoding) {
    if (given === null) return this.#runDry();
    const chunk = this.#admit(given, encoding, this.through && 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT');
    if (chunk === null) return false;
    if (this.#counts(chunk)) {
      this.#keep(this.decoder && !this.objectMode && typeof given === 'string' ? chunk.toString(this.decoder.encoding) : chunk, 'unshift');
      this.supplier.refillSoon();
    }
    return !this.supplier.dry && this.hasRoom;
  }

  #counts(chunk) {
    return this.objectMode || chunk?.length > 0;
  }

  // Returns a chunk in the form in which it is kept, or null if it is refused. tooLate is the code of an error, if it is.
  #admit(given, encoding, tooLate) {
    const refuse = (error) => {
      this.life.fail(error);
      return null;
    };
    let chunk = given;
    if (!this.objectMode && given !== undefined) {
      if (ArrayBuffer.isView(given)) chunk = asBuffer(given);
      else if (typeof given !== 'string') return refuse(badChunk(given));
      else if ((encoding || this.defaultEncoding) !== this.decoder?.encoding) chunk = Buffer.from(given, encoding || this.defaultEncoding);
    }
    if (!this.#counts(chunk)) return chunk;
    if (tooLate) return refuse(fault(tooLate));
    return this.life.sound ? chunk : null;
  }

  #keep(chunk, where) {
    if (!this.#counts(chunk)) return; // only part of a character
    if (this.flowing && this.supplier.betweenCalls && this.length === 0 && this.stream.listenerCount('data') > 0) return this.#giveOut(chunk);
    this.chunks[where](chunk);
    this.length += this.sizeOf(chunk);
    this.show();
    if (this.#bell.isSet) this.#bell.ringSoon();
  }

  #giveOut(chunk) {
    this.fullDestinations.clear();
    this.touched = true;
    this.stream.emit('data', chunk);
  }

  #runDry() {
    if (this.supplier.dry) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.chunks.push(rest);
      this.length += this.sizeOf(rest);
    }
    this.supplier.setDry(true);
    if (this.supplier.betweenCalls) this.#bell.ringNow();
    else this.#bell.ringSoon();
    return false;
  }

  // These two go through the stream's read, which a subclass may have its own of.
  prime() {
    if (!this.supplier.asked) this.stream.read(0);
  }

  pour() {
    while (this.flowing && this.stream.read() !== null);
  }

  // A size of NaN asks for whatever there is, and 0 for nothing but a refill.
  read(size) {
    if (size > 2 ** 30) throw binding.error('RangeError', 'ERR_OUT_OF_RANGE', `The value of "size" is out of range. It must be <= 1GiB. Received ${size}`);
    if (size > this.mark) this.mark = 2 ** Math.ceil(Math.log2(size));
    if (size !== 0) this.#bell.rewind();
    if (this.#spent) this.#endSoon();
    else if (size === 0 && this.#bell.isSet && (this.supplier.dry || !this.hasRoom)) this.#bell.ringSoon();
    else if (size > 0 || Number.isNaN(size) || !this.supplier.dry) return this.#serve(size);
    return null;
  }

  #serve(size) {
    let amount = this.#portion(size);
    if (this.supplier.free && this.life.sound && (this.#bell.isSet || this.length === 0 || this.length - amount < this.mark)) {
      this.#bell.setIf(this.length === 0);
      this.supplier.ask();
      if (!this.supplier.asked) amount = this.#portion(size);
    }
    const chunk = amount > 0 && this.length > 0 ? this.#take(amount) : null;
    this.#bell.setIf(chunk === null ? this.length <= this.mark : this.length === 0 && !this.supplier.dry);
    // A reader who got just what was asked for has yet to find the end.
    if (this.#spent && size !== (chunk === null ? 0 : amount)) this.#endSoon();
    if (chunk !== null && !this.life.errorTold && !this.life.gone) this.#giveOut(chunk);
    return chunk;
  }

  // How much a read of this size would get now.
  #portion(size) {
    if (size <= 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing ? this.chunks.first.length : this.length;
    return size <= this.length || this.supplier.dry ? Math.min(size, this.length) : 0;
  }

  #take(amount) {
    const parts = [];
    for (let left = amount; left > 0; left -= this.sizeOf(parts.at(-1))) {
      const chunk = this.chunks.shift();
      const tooLong = this.sizeOf(chunk) > left;
      if (tooLong) this.chunks.unshift(chunk.slice(left));
      parts.push(tooLong ? chunk.slice(0, left) : chunk);
    }
    this.length -= amount;
    this.show();
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : Buffer.concat(parts);
  }

  #endSoon() {
    if (this.through) return;
    nextTick(() => {
      const { stream, life } = this;
      if (this.through || life.error || life.gone || this.length > 0) return;
      this.through = true;
      stream.emit('end');
      if (stream.writable && stream.allowHalfOpen === false) nextTick(() => stream.writable && stream.end());
      else life.retire();
    });
  }
}

module.exports = { Outlet };
