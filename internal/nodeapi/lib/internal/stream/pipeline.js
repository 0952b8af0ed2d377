// https://nodejs.org/api/stream.html#streampipelinestreams-callback
const { abortError, invalid } = library('internal');
const { fault, isStdio, listen } = library('internal/stream/base');
const { finished, destroyStream, has, canRead, readOut, isNodeStream, isReadable } = library('internal/stream/finished');
const { Vigil } = library('internal/stream/watch');
const { PassThrough, Duplex } = library('internal/stream/duplex');
const Readable = library('internal/stream/readable');
const Writable = library('internal/stream/writable');
const nextTick = binding.natives.Ticker();

const isIterable = (value) => !!(value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]);
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';
const badReturn = (wanted, name, value) =>
  binding.error('TypeError', 'ERR_INVALID_RETURN_VALUE', `Expected ${wanted} to be returned from the "${name}" function but got ${binding.inspect(value)}.`);

// A web stream takes part through a stream of Node's.
function adapt(stage) {
  if (has(stage, 'getWriter')) return Writable.fromWeb(stage, { objectMode: true });
  return has(stage?.readable, 'getReader') ? Duplex.fromWeb(stage, { objectMode: true }) : stage;
}

// A Member is a stream in a pipeline. One that the pipeline owns is destroyed when that is over, unless it is through by then.
class Member {
  #stream;
  #unfinished = false;
  #undo = [];

  constructor(stream, ownedWays, complain) {
    this.#stream = stream;
    if (ownedWays) {
      this.#unfinished = true;
      stream.on('close', () => (this.#unfinished = false));
      this.follow(ownedWays, (error) => (this.#unfinished = !!error));
    }
    this.#undo.push(listen([[stream, 'error', (error) => error && error.name !== 'AbortError' && !isPremature(error) && complain(error)]]));
  }

  follow(ways, callback) {
    this.#undo.push(finished(this.#stream, ways, callback));
  }

  dismiss(error) {
    if (this.#unfinished) destroyStream(this.#stream, error || fault('ERR_STREAM_DESTROYED', 'pipe'));
  }

  // Leaves the stream fit for more use.
  release() {
    for (const undo of this.#undo) undo();
  }
}

class Pipeline {
  #callback;
  #signal;
  #controller = binding.node10 ? null : new AbortController();
  #error;
  #value;
  #members = [];
  #survivor = null; // the last member, if there is more to read from it
  #awaited = new Set(); // the reports that have yet to come

  constructor(callback, signal) {
    this.#callback = callback;
    this.#signal = signal;
    signal?.addEventListener('abort', this.#onAbort);
    if (signal?.aborted) queueMicrotask(this.#onAbort);
  }

  #onAbort = () => this.#fail(abortError(this.#signal));

  // Returns the function by which one more part reports its outcome.
  #expect() {
    const report = (error) => {
      const wasLast = this.#awaited.delete(report) && this.#awaited.size === 0;
      if (error) this.#fail(error);
      if (wasLast) this.#conclude();
    };
    this.#awaited.add(report);
    return report;
  }

  // A stream that closed early is more often the result of an error than its cause.
  #fail(error) {
    if (!this.#error || isPremature(this.#error)) this.#error = error;
    this.#disband();
  }

  #disband() {
    while (this.#members.length > 0) this.#members.shift().dismiss(this.#error);
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#controller?.abort();
  }

  #conclude() {
    this.#disband();
    if (!this.#error) this.#survivor?.release();
    nextTick(this.#callback, this.#error, this.#value);
  }

  #admit(stream, { isFirst, isLast, ends }) {
    if (!isFirst && (stream.closed || stream.destroyed)) throw fault('ERR_STREAM_UNABLE_TO_PIPE');
    const member = new Member(stream, ends && !isStdio(stream) && { readable: !isLast, writable: !isFirst }, (error) => this.#fail(error));
    this.#members.push(member);
    if (isLast && isReadable(stream)) this.#survivor = member;
    return member;
  }

  run(stages, endsLast) {
    return stages.reduce((input, given, i) => {
      const isLast = i === stages.length - 1;
      const place = { isFirst: i === 0, isLast, ends: !isLast || endsLast };
      const stage = i === 0 || typeof given === 'function' || isNodeStream(given) ? given : Duplex.from(given);
      const member = isNodeStream(stage) ? this.#admit(stage, place) : null;
      if (place.isFirst) return this.#source(stage);
      return member ? this.#join(input, stage, member, place.ends) : this.#through(input, stage, isLast);
    }, null);
  }

  #source(stage) {
    if (typeof stage !== 'function') return isIterable(stage) || canRead(stage) ? stage : Duplex.from(stage);
    const output = stage({ signal: this.#controller?.signal });
    if (!isIterable(output)) throw badReturn('Iterable, AsyncIterable or Stream', 'source', output);
    return output;
  }

  #through(input, stage, isLast) {
    const output = stage(isIterable(input) ? input : Readable.wrap(input), { signal: this.#controller?.signal });
    if (!isLast) {
      if (!output?.[Symbol.asyncIterator]) throw badReturn('AsyncIterable', 'transform', output);
      return output;
    }
    // The pipeline gives back a stream, even if it ends in a function.
    const tail = new PassThrough({ objectMode: true });
    const report = this.#expect();
    if (has(output, 'then')) {
      output.then((value) => {
        this.#value = value;
        if (value != null) tail.write(value);
        tail.end();
        report();
      }, (error) => {
        tail.destroy(error);
        report(error);
      });
    } else if (output?.[Symbol.asyncIterator]) {
      pump(output, tail, true, report);
    } else {
      throw badReturn('AsyncIterable or Promise', 'destination', output);
    }
    tail.on('error', () => {}); // the callback tells of it
    this.#members.push({ dismiss: (error) => error && tail.destroy(error) });
    return tail;
  }

  #join(input, stream, member, ends) {
    if (!canRead(input)) {
      if (!isIterable(input)) throw invalid('val', 'an instance of Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream', input);
      pump(input, stream, ends, this.#expect());
      return stream;
    }
    const [sourceDone, destinationDone] = [this.#expect(), this.#expect()];
    let ended = false;
    const end = () => {
      ended = true;
      stream.end();
    };
    stream.on('close', () => ended || this.#fail(fault('ERR_STREAM_PREMATURE_CLOSE')));
    input.pipe(stream, { end: false });
    if (!ends || isStdio(stream)) destinationDone();
    else if (readOut(input)) nextTick(end);
    else input.once('end', end);
    finished(input, { readable: true, writable: false }, (error) => {
      const state = input._readableState;
      // A source that closed after its last push still has that to give.
      if (isPremature(error) && state?.ended && !state.errored) input.once('end', sourceDone).once('error', sourceDone);
      else sourceDone(error);
    });
    if (ends && !isStdio(stream)) member.follow({ readable: false, writable: true }, destinationDone);
    return stream;
  }
}

// Writes an iterable's items to a stream, and waits whenever that is full.
async function pump(iterable, stream, ends, report) {
  const vigil = new Vigil(stream, 'drain', { readable: false });
  try {
    if (stream.writableNeedDrain) await vigil.sleepOrThrow();
    for await (const chunk of iterable) {
      if (!stream.write(chunk)) await vigil.sleepOrThrow();
    }
    if (ends && !isStdio(stream)) {
      stream.end();
      await vigil.sleepOrThrow();
    }
    report();
  } catch (error) {
    report(error);
  } finally {
    vigil.stop();
  }
}

function start(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw binding.error('TypeError', 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  return new Pipeline(callback, options?.signal).run(stages.map(adapt), options?.end !== false);
}

function pipeline(...stages) {
  if (typeof stages.at(-1) !== 'function') {
    const { message } = invalid('streams[stream.length - 1]', 'of type function', stages.at(-1));
    throw binding.error('TypeError', 'ERR_INVALID_ARG_TYPE', message.replace('argument', 'property'));
  }
  return start(stages.slice(0, -1), stages.at(-1));
}

module.exports = { pipeline, start, isIterable, badReturn, adapt };
