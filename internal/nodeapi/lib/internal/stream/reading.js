// The readable side of a stream: its buffer, and when it asks for more and hands it on.
// https://nodejs.org/api/stream.html#two-reading-modes
const { Buffer } = library('buffer');
const { Queue } = library('internal/queue');
const { Side, fault, badChunk, asBuffer } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

class ReadableState extends Side {
  buffer = new Queue();
  flowing = null;
  paused = null; // by the last call of pause or resume, whatever listens
  ended = false;
  endEmitted = false;
  dataEmitted = false;
  reading = false; // a _read has yet to push
  sync = true; // within _read, or before the first: what is pushed now must not be emitted at once
  needReadable = false;
  readableListening = false;
  encoding = null;
  decoder = null;
  pipes = [];
  awaitingDrain = new Set();
  #announced = false;
  readingMore = false;
  #resuming = false;

  constructor(life, options) {
    super(life, options, 'readable');
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get #broken() {
    return this.destroyed || !!this.errored;
  }

  get resumeScheduled() {
    return this.#resuming;
  }

  start() {
    if (this.needReadable) this.#topUp();
  }

  revive() {
    this.reading = this.ended = this.endEmitted = false;
  }

  decodeAs(encoding) {
    this.decoder = new (library('string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.buffer.drain().map((chunk) => this.decoder.write(chunk)).join('');
    if (text) this.buffer.push(text);
    this.length = text.length;
  }

  // Takes a chunk from push, or from unshift if it is for the front. Reports whether more is wanted.
  accept(given, encoding, front) {
    if (given === null) return this.#acceptEnd();
    let chunk = given;
    if (!this.objectMode && chunk !== undefined) {
      if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) return this.#refuse(badChunk(chunk));
      if (typeof chunk !== 'string') chunk = asBuffer(chunk);
      else if ((encoding || this.defaultEncoding) !== this.encoding) chunk = Buffer.from(chunk, encoding || this.defaultEncoding);
      if (front && this.encoding && typeof given === 'string') chunk = chunk.toString(this.encoding);
    }
    if (this.objectMode || chunk?.length > 0) {
      if (front ? this.endEmitted : this.ended) return this.#refuse(fault(front ? 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT' : 'ERR_STREAM_PUSH_AFTER_EOF'));
      if (this.#broken) return false;
      if (!front) this.reading = false;
      if (!front && this.decoder && !(this.objectMode && encoding)) chunk = this.decoder.write(chunk);
      if (this.objectMode || chunk.length > 0) this.#store(chunk, front);
      this.#topUp();
    } else if (!front) {
      this.reading = false;
      this.#topUp();
    }
    return !this.ended && this.hasRoom;
  }

  #refuse(error) {
    this.life.fail(error);
    return false;
  }

  #store(chunk, front) {
    if (this.flowing && !this.sync && this.length === 0 && this.stream.listenerCount('data') > 0) return this.#hand(chunk);
    this.buffer[front ? 'unshift' : 'push'](chunk);
    this.length += this.sizeOf(chunk);
    this.show();
    if (this.needReadable) this.#announceSoon();
  }

  #hand(chunk) {
    this.awaitingDrain.clear();
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  #acceptEnd() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.sizeOf(rest);
    }
    this.ended = true;
    if (this.sync) {
      this.#announceSoon();
    } else {
      this.needReadable = false;
      this.#announced = true;
      this.#announce();
    }
    return false;
  }

  #announceSoon() {
    this.needReadable = false;
    if (!this.#announced) nextTick(() => this.#announce());
    this.#announced = true;
  }

  #announce() {
    if (!this.#broken && (this.length > 0 || this.ended)) {
      this.stream.emit('readable');
      this.#announced = false;
    }
    this.needReadable ||= !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.#flow();
  }

  #flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  // Fills the buffer up to its mark, a tick from now.
  #topUp() {
    if (this.readingMore || this.reading || !this.constructed) return;
    this.readingMore = true;
    nextTick(() => {
      for (let before = -1; before !== this.length && !this.ended && !this.reading; ) {
        before = this.length;
        if (before < this.highWaterMark || (this.flowing && before === 0)) this.stream.read(0);
      }
      this.readingMore = false;
    });
  }

  // How much a read of this size would get now. NaN asks for whatever there is.
  #available(size) {
    if (size <= 0 || this.length === 0) return this.objectMode && size !== 0 && !(size < 0) && !this.ended ? 1 : 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing ? this.buffer.first.length : this.length;
    if (size <= this.length) return size;
    return this.ended ? this.length : 0;
  }

  read(size) {
    if (size > 2 ** 30) throw binding.error('RangeError', 'ERR_OUT_OF_RANGE', `The value of "size" is out of range. It must be <= 1GiB. Received ${size}`);
    if (size > this.highWaterMark) this.highWaterMark = 2 ** Math.ceil(Math.log2(size));
    if (size !== 0) this.#announced = false;
    const exhausted = () => this.ended && this.length === 0;
    if (size === 0 && this.needReadable && (this.ended || !this.hasRoom) && !exhausted()) {
      this.#announceSoon();
      return null;
    }
    let count = this.#available(size);
    if (count === 0 && this.ended) {
      if (exhausted()) this.#endSoon();
      return null;
    }
    const wantsMore = this.needReadable || this.length === 0 || this.length - count < this.highWaterMark;
    if (wantsMore && !this.ended && !this.reading && !this.#broken && this.constructed) {
      this.#ask();
      if (!this.reading) count = this.#available(size);
    }
    const chunk = count > 0 && this.length > 0 ? this.#take(count) : null;
    if (chunk === null) this.needReadable ||= this.length <= this.highWaterMark;
    else this.awaitingDrain.clear();
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (exhausted() && size !== (chunk === null ? 0 : count)) this.#endSoon();
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.#hand(chunk);
    return chunk;
  }

  #ask() {
    this.reading = this.sync = true;
    this.needReadable ||= this.length === 0;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.sync = false;
  }

  #take(count) {
    const parts = [];
    for (let left = count; left > 0; left -= this.sizeOf(parts.at(-1))) {
      const chunk = this.buffer.shift();
      const tooLong = this.sizeOf(chunk) > left;
      if (tooLong) this.buffer.unshift(chunk.slice(left));
      parts.push(tooLong ? chunk.slice(0, left) : chunk);
    }
    this.length -= count;
    this.show();
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : Buffer.concat(parts);
  }

  #endSoon() {
    if (this.endEmitted) return;
    nextTick(() => {
      if (this.endEmitted || this.errored || this.closeEmitted || this.length > 0) return;
      const { stream } = this;
      const other = stream._writableState;
      this.endEmitted = true;
      stream.emit('end');
      if (stream.writable && stream.allowHalfOpen === false) nextTick(() => stream.writable && !stream.writableEnded && stream.end());
      else if (this.autoDestroy && (!other || other.finished || other.writable === false)) stream.destroy();
    });
  }

  pause() {
    const changed = this.flowing !== false;
    this.flowing = false;
    if (changed) this.stream.emit('pause');
    this.paused = true;
  }

  resume() {
    this.paused = false;
    if (this.flowing) return;
    this.flowing = !this.readableListening;
    if (this.#resuming) return;
    this.#resuming = true;
    nextTick(() => {
      if (!this.reading) this.stream.read(0);
      this.#resuming = false;
      this.stream.emit('resume');
      this.#flow();
      if (this.flowing && !this.reading) this.stream.read(0);
    });
  }

  // A listener for readable takes the stream out of flowing mode.
  heard(type) {
    if (type === 'data') {
      this.readableListening ||= this.stream.listenerCount('readable') > 0;
      if (this.flowing !== false) this.stream.resume();
    } else if (type === 'readable' && !this.endEmitted && !this.readableListening) {
      this.readableListening = this.needReadable = true;
      this.flowing = this.#announced = false;
      if (this.length > 0) this.#announceSoon();
      else if (!this.reading) nextTick(() => this.stream.read(0));
    }
  }

  // Chooses the mode again, a tick after a listener for readable has gone.
  unheard() {
    nextTick(() => {
      this.readableListening = this.stream.listenerCount('readable') > 0;
      if (this.#resuming && this.paused === false) this.flowing = true;
      else if (this.stream.listenerCount('data') > 0) this.stream.resume();
      else if (!this.readableListening) this.flowing = null;
    });
  }
}

module.exports = { ReadableState };
