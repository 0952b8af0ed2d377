// Following a stream of any kind until it is over. One from a package has no Life, so this goes by what any stream shows.
// https://nodejs.org/api/stream.html#streamfinishedstream-options-callback
const { listen, fault } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

const has = (value, ...methods) => methods.every((name) => typeof value?.[name] === 'function');
const isOutgoing = (stream) => has(stream, 'setHeader', 'end');

// The two ways through a stream. One is done when its last event has come, and emptied when only that event is left.
const reading = {
  event: 'end',
  exists: (stream) => has(stream, 'pipe', 'on') && (stream._readableState ? stream._readableState.readable !== false : !stream._writableState && !has(stream, 'setHeader')),
  open: (stream) => (typeof stream?.readable === 'boolean' ? reading.exists(stream) && stream.readable && !stream.destroyed : null),
  done: ({ _readableState: state }) => !!state?.endEmitted && !state.errored,
  emptied: (stream) => reading.done(stream) || isEmptied(stream._readableState),
};
const writing = {
  event: 'finish',
  exists: (stream) => has(stream, 'write', 'on') && (stream._writableState ? stream._writableState.writable !== false : !stream._readableState),
  open: (stream) => (typeof stream?.writable === 'boolean' ? writing.exists(stream) && stream.writable && !stream.destroyed && !stream.writableEnded : null),
  emptied: (stream) => stream.writableFinished === true || isEmptied(stream._writableState),
};
const isEmptied = (state) => !!state?.ended && !state.errored && state.length === 0;
const other = (way) => (way === reading ? writing : reading);

class Watch {
  #stream;
  #callback;
  #ways;
  #left; // the ways that are not over
  #expectsClose; // the stream will close itself after them, and the callback waits for that
  #stopListening;

  constructor(stream, options, callback) {
    const state = stream._writableState ?? stream._readableState;
    const closesItself = state ? state.autoDestroy && state.emitClose && state.closed === false : isOutgoing(stream) && has(stream, 'writeHead');
    [this.#stream, this.#callback] = [stream, callback];
    this.#ways = [[reading, options.readable], [writing, options.writable]].filter(([way, asked]) => asked ?? way.exists(stream)).map(([way]) => way);
    this.#left = new Set([reading, writing].filter((way) => !way.emptied(stream)));
    this.#expectsClose = !!closesItself && [reading, writing].every((way) => this.#follows(way) === way.exists(stream));
    this.#stopListening = listen([
      ...[reading, writing].map((way) => [stream, way.event, () => this.#passed(way)]),
      ...(options.error === false ? [] : [[stream, 'error', (error) => this.report(error)]]),
      [stream, 'close', () => this.#judge()],
    ]);
    if (stream.closed || (state?.errorEmitted ? !this.#expectsClose : this.#cameTooLate())) nextTick(() => this.#judge());
  }

  #follows(way) {
    return this.#ways.includes(way);
  }

  // Whether all that it would wait for has been and gone.
  #cameTooLate() {
    const stream = this.#stream;
    const isOver = (way) => !this.#follows(other(way)) && (!this.#expectsClose || other(way).open(stream)) && (!this.#left.has(way) || way.open(stream) === false);
    return (isOver(writing) && !stream._writableState?.pendingcb) || isOver(reading) || (stream._readableState && stream.req && stream.aborted);
  }

  #passed(way) {
    const rest = other(way);
    this.#left.delete(way);
    this.#expectsClose &&= !this.#stream.destroyed;
    if (this.#follows(rest) ? !this.#expectsClose && !this.#left.has(rest) : !this.#expectsClose || this.#stream[rest === reading ? 'readable' : 'writable']) this.report();
  }

  #judge() {
    const stream = this.#stream;
    const isCutShort = (way) => this.#left.has(way) && (way === reading ? way.exists(stream) && !way.done(stream) : !way.emptied(stream));
    if (stream.errored) this.report(stream.errored);
    else if (this.#ways.some(isCutShort)) this.report(fault('ERR_STREAM_PREMATURE_CLOSE'));
    else this.report();
  }

  report(...outcome) {
    const callback = this.#callback;
    this.#callback = null;
    callback?.apply(this.#stream, outcome);
  }

  stopListening() {
    this.#stopListening();
  }

  stop() {
    this.#callback = null;
    this.#stopListening();
  }
}

// A Vigil lets an async function sleep until a stream emits some event, or is over.
class Vigil {
  over = false;
  error = null;
  #wake = null;
  #watch;
  #stopListening;

  constructor(stream, type, ways) {
    this.#stopListening = listen([[stream, type, () => this.#wake?.()]]);
    this.#watch = new Watch(stream, ways, (error) => {
      [this.over, this.error] = [true, error ?? null];
      this.#wake?.();
    });
  }

  sleep() {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  sleepOrThrow() {
    return new Promise((resolve, reject) => {
      this.#wake = () => (this.error ? reject(this.error) : resolve());
      if (this.error) this.#wake();
    });
  }

  stop() {
    this.#stopListening();
    this.#watch.stop();
  }
}

module.exports = { Watch, Vigil, reading, writing, has, isOutgoing };
