// https://nodejs.org/api/stream.html#streampipelinestreams-callback
const { abortError, invalid } = library('internal');
const { fault, isStdio } = library('internal/stream/base');
const { finished, destroyStream, has, canRead, readOut, isNodeStream, isReadable } = library('internal/stream/finished');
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

class Pipeline {
  #callback;
  #signal;
  #controller = binding.node10 ? null : new AbortController();
  #error;
  #value;
  #unfinished = 0; // the ends of joints that have yet to report
  #teardown = [];
  #tidy = []; // what leaves the last stream fit for more use, if all went well

  constructor(callback, signal) {
    this.#callback = callback;
    this.#signal = signal;
    signal?.addEventListener('abort', this.#onAbort);
    if (signal?.aborted) queueMicrotask(this.#onAbort);
  }

  #onAbort = () => this.#settle(abortError(this.#signal), false);

  // Returns the function by which one more part reports its outcome.
  #expect() {
    this.#unfinished++;
    return (error) => this.#settle(error, --this.#unfinished === 0);
  }

  #settle(error, last) {
    if (error && (!this.#error || isPremature(this.#error))) this.#error = error;
    if (!this.#error && !last) return;
    while (this.#teardown.length > 0) this.#teardown.shift()(this.#error);
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#controller?.abort();
    if (!last) return;
    for (const tidy of this.#error ? [] : this.#tidy) tidy();
    nextTick(this.#callback, this.#error, this.#value);
  }

  // Has a stream destroyed when the pipeline is over, unless it is through by then.
  #enlist(stream, sides, isLast) {
    let through = false;
    stream.on('close', () => (through = true));
    const stop = finished(stream, sides, (error) => (through = !error));
    this.#teardown.push((error) => !through && destroyStream(stream, error || fault('ERR_STREAM_DESTROYED', 'pipe')));
    if (isLast && isReadable(stream)) this.#tidy.push(stop);
  }

  #watch(stream, isLast) {
    const onError = (error) => error && error.name !== 'AbortError' && !isPremature(error) && this.#settle(error, false);
    stream.on('error', onError);
    if (isLast && isReadable(stream)) this.#tidy.push(() => stream.removeListener('error', onError));
  }

  run(stages, endsLast) {
    let output;
    for (const [i, stage] of stages.entries()) {
      const isLast = i === stages.length - 1;
      const ends = !isLast || endsLast;
      if (isNodeStream(stage)) {
        if (i > 0 && (stage.closed || stage.destroyed)) throw fault('ERR_STREAM_UNABLE_TO_PIPE');
        if (ends && !isStdio(stage)) this.#enlist(stage, { readable: !isLast, writable: i > 0 }, isLast);
        this.#watch(stage, isLast);
      }
      if (i === 0) output = this.#source(stage);
      else if (typeof stage === 'function') output = this.#through(output, stage, isLast);
      else output = this.#join(output, isNodeStream(stage) ? stage : Duplex.from(stage), ends, isLast);
    }
    return output;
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
    this.#teardown.push((error) => error && tail.destroy(error));
    return tail;
  }

  #join(input, stream, ends, isLast) {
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
    stream.on('close', () => ended || this.#settle(fault('ERR_STREAM_PREMATURE_CLOSE'), false));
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
    if (!ends || isStdio(stream)) return stream;
    const stop = finished(stream, { readable: false, writable: true }, destinationDone);
    if (isLast && isReadable(stream)) this.#tidy.push(stop);
    return stream;
  }
}

// Writes an iterable's items to a stream, and waits whenever that is full.
async function pump(iterable, stream, ends, report) {
  let failure;
  let wake = null;
  const nudge = (error) => {
    failure ??= error;
    wake?.();
  };
  const pause = () => new Promise((resolve, reject) => {
    wake = () => (failure ? reject(failure) : resolve());
    if (failure) wake();
  });
  stream.on('drain', nudge);
  const stop = finished(stream, { readable: false }, nudge);
  try {
    if (stream.writableNeedDrain) await pause();
    for await (const chunk of iterable) {
      if (!stream.write(chunk)) await pause();
    }
    if (ends && !isStdio(stream)) {
      stream.end();
      await pause();
    }
    report();
  } catch (error) {
    report(error);
  } finally {
    stop();
    stream.off('drain', nudge);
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
