// The writable side of a stream. A Courier takes writes to _write one at a time, Receipts tell the writers how they went, and
// the Intake takes them in and, after end, goes through the stages of finishing.
// https://nodejs.org/api/stream.html#writable-streams
const { Buffer } = library('buffer');
const { Queue } = library('internal/queue');
const { canonical } = library('internal/encodings');
const { intake, fault, nullChunk, badChunk, asBuffer } = library('internal/stream/base');
const { Side, callHook } = library('internal/stream/life');
const nextTick = binding.natives.Ticker();

// A write is { chunk, encoding, callback }.
class Courier {
  #side;
  #out = null; // { size, callback, atOnce } of what a hook has
  #onRound = false;
  backlog = new Queue();

  constructor(side) {
    this.#side = side;
  }

  get busy() {
    return this.#out !== null;
  }

  get idle() {
    return !this.busy && this.backlog.length === 0;
  }

  // Whether it is in the middle of its backlog.
  get onRound() {
    return this.#onRound;
  }

  get #mayGo() {
    return !this.busy && this.#side.corks === 0 && this.#side.life.ready;
  }

  carry(write) {
    if (this.#mayGo && !this.#side.life.error) this.#deliverOne(write);
    else this.backlog.push(write);
  }

  // Hands the backlog to _writev together, or else to _write until one takes time.
  catchUp() {
    if (this.#onRound || !this.#mayGo || this.#side.life.destroyed) return;
    this.#onRound = true;
    if (this.backlog.length > 1 && this.#side.stream._writev) this.#deliverAll(this.backlog.drain());
    while (this.backlog.length > 0 && !this.busy) this.#deliverOne(this.backlog.shift());
    this.#onRound = false;
  }

  #deliverOne({ chunk, encoding, callback }) {
    const { stream, life } = this.#side;
    this.#deliver(this.#side.sizeOf(chunk), callback, (done) => (life.destroyed ? done(fault('ERR_STREAM_DESTROYED', 'write')) : stream._write(chunk, encoding, done)));
  }

  #deliverAll(writes) {
    const callbacks = writes.map((write) => write.callback).filter(Boolean);
    const callAll = (error) => {
      for (const callback of callbacks) callback(error);
    };
    this.#deliver(this.#side.length, callbacks.length > 0 ? callAll : undefined, (done) => this.#side.stream._writev(writes, done));
  }

  #deliver(size, callback, hook) {
    const errand = { size, callback, atOnce: true };
    this.#out = errand;
    hook(this.#returned);
    errand.atOnce = false;
  }

  #returned = (error) => {
    const errand = this.#out;
    this.#out = null;
    if (errand) this.#side.delivered(errand, error);
    else this.#side.life.fail(fault('ERR_MULTIPLE_CALLBACK'));
  };
}

// A write that is done at once is confirmed a tick later, and a run of those with one callback in the same tick.
class Receipts {
  #side;
  #newest = null;
  unsent = 0;

  constructor(side) {
    this.#side = side;
  }

  // Reports whether one that is on its way will do for this callback too.
  join(callback) {
    if (!this.#newest || this.#newest.callback !== callback) return false;
    this.#newest.count++;
    this.unsent++;
    return true;
  }

  send(callback, later) {
    const receipt = { callback, count: 1 };
    this.unsent++;
    if (!later) return this.#hand(receipt);
    this.#newest = receipt;
    nextTick(() => this.#hand(receipt));
  }

  #hand(receipt) {
    this.#newest = null;
    this.#side.offerDrain();
    for (; receipt.count > 0; receipt.count--) {
      this.unsent--;
      receipt.callback?.(null);
    }
    this.#side.settle();
  }
}

// After end, the writes are drained, _final seals the stream, and finish is emitted a tick later.
const [open, draining, sealing, sealed, announcing, finished] = [0, 1, 2, 3, 4, 5];

class Intake extends Side {
  courier = new Courier(this);
  #receipts = new Receipts(this);
  #stage = open;
  #enders = []; // the callbacks that were given to end
  #ignored = 0; // writes since one returned false
  corks = 0;
  owesDrain = false;

  constructor(life, options) {
    super(life, options, intake, 'writable');
    this.keepsStrings = options?.decodeStrings === false;
  }

  get open() {
    return this.#stage === open;
  }

  get through() {
    return this.#stage === finished;
  }

  // How many callbacks the stream still waits for, or owes.
  get unanswered() {
    return this.courier.backlog.length + this.courier.busy + this.#receipts.unsent + (this.#stage === sealing || this.#stage === announcing);
  }

  start() {
    this.courier.catchUp();
    this.#advance(() => this.#finishIfDrained());
  }

  // For a Duplex that is only read from.
  disable(through = true) {
    [this.enabled, this.#stage] = [false, through ? finished : sealed];
  }

  revive() {
    this.#stage = open;
  }

  #wrap(chunk, given, callback) {
    if (chunk === null) throw nullChunk();
    if (this.objectMode) return { chunk, encoding: given, callback };
    if (given && given !== 'buffer') canonical(given);
    if (ArrayBuffer.isView(chunk)) return { chunk: asBuffer(chunk), encoding: 'buffer', callback };
    if (typeof chunk !== 'string') throw badChunk(chunk);
    const encoding = given || this.defaultEncoding;
    return this.keepsStrings ? { chunk, encoding, callback } : { chunk: Buffer.from(chunk, encoding), encoding: 'buffer', callback };
  }

  // Returns the error that refuses the write, if one does.
  write(chunk, encoding, callback) {
    const write = this.#wrap(chunk, encoding, callback);
    if (!this.open || this.life.destroyed) {
      const error = this.open ? fault('ERR_STREAM_DESTROYED', 'write') : fault('ERR_STREAM_WRITE_AFTER_END');
      nextTick(() => callback?.(error));
      this.life.fail(error, true);
      return error;
    }
    this.#ignored = this.owesDrain && !this.hasRoom ? this.#ignored + 1 : 0;
    this.length += this.sizeOf(write.chunk);
    this.courier.carry(write);
    if (this.corks === 0 || !this.hasRoom) this.show(this.#ignored);
    this.owesDrain ||= !this.hasRoom;
    return null;
  }

  delivered({ size, callback, atOnce }, error) {
    this.length -= size;
    this.show();
    if (error) return this.#failed(error, callback, atOnce);
    this.#receipts.unsent++; // so that the writes behind it do not finish the stream first
    this.courier.catchUp();
    this.#receipts.unsent--;
    if (atOnce && this.#receipts.join(callback)) return;
    const matters = callback || this.objectMode || this.life.destroyed || (this.owesDrain && this.length === 0);
    if (matters || !atOnce) this.#receipts.send(callback, atOnce);
    else if (!this.courier.onRound) this.#advance();
  }

  #failed(error, callback, later) {
    this.life.note(error);
    const report = () => {
      callback?.(error);
      this.#refuseRest();
      this.life.fail(error);
    };
    if (later) nextTick(report);
    else report();
  }

  offerDrain() {
    if (!this.owesDrain || this.length > 0 || !this.open || this.life.destroyed) return;
    this.owesDrain = false;
    this.stream.emit('drain');
  }

  settle() {
    if (this.life.destroyed) this.#refuseRest();
    else this.#advance();
  }

  abandon() {
    if (this.courier.backlog.length + this.#enders.length > 0) nextTick(() => this.#refuseRest());
  }

  #refuseRest() {
    if (this.courier.busy) return;
    for (const { chunk, callback } of this.courier.backlog.drain()) {
      this.length -= this.sizeOf(chunk);
      callback?.(this.life.error ?? fault('ERR_STREAM_DESTROYED', 'write'));
    }
    this.#tellEnders(this.life.error ?? fault('ERR_STREAM_DESTROYED', 'end'));
  }

  #tellEnders(outcome) {
    for (const callback of this.#enders.splice(0)) callback(outcome);
  }

  end(chunk, encoding, callback) {
    const refusal = chunk == null ? null : this.write(chunk, encoding);
    if (this.corks > 0) {
      this.corks = 1;
      this.stream.uncork();
    }
    const error = refusal ?? this.#close() ?? this.life.error;
    if (callback && error) nextTick(callback, error);
    else if (callback) this.#enders.push(callback);
  }

  // Returns why it is too late to, if it is.
  #close() {
    if (this.through) return fault('ERR_STREAM_ALREADY_FINISHED', 'end');
    if (this.life.destroyed) return fault('ERR_STREAM_DESTROYED', 'end');
    if (this.open && !this.life.error) {
      this.#stage = draining;
      this.#advance();
    }
    return null;
  }

  get #drained() {
    return !this.open && !this.through && this.life.ready && this.life.sound && this.length === 0 && this.courier.idle;
  }

  // Goes through as many stages as it can.
  #advance(finish = () => nextTick(() => this.#finishIfDrained())) {
    if (!this.#drained) return;
    if (this.#stage === draining) this.#seal();
    if (this.#stage !== sealed || this.#receipts.unsent > 0) return;
    this.#stage = announcing;
    finish();
  }

  #seal() {
    const { stream, life } = this;
    if (typeof stream._final !== 'function') {
      this.#stage = sealed;
      return void stream.emit('prefinish');
    }
    this.#stage = sealing;
    let atOnce = true;
    callHook((done) => stream._final(done), (error) => {
      this.#stage = sealed;
      if (error) {
        this.#tellEnders(error);
        life.fail(error, atOnce);
      } else if (this.#drained) {
        this.#stage = announcing;
        stream.emit('prefinish');
        nextTick(() => this.#finish());
      }
    }, (error) => life.fail(error ?? fault('ERR_MULTIPLE_CALLBACK')));
    atOnce = false;
  }

  #finishIfDrained() {
    if (this.#drained) this.#finish();
    else if (this.#stage === announcing) this.#stage = sealed;
  }

  #finish() {
    this.#stage = finished;
    this.#tellEnders(null);
    this.stream.emit('finish');
    this.life.retire();
  }
}

module.exports = { Intake };
