// Making one Duplex out of other things.
// https://nodejs.org/api/stream.html#streamcomposestreams
const { abortError, invalid } = library('internal');
const { intake } = library('internal/stream/base');
const { Duplex, PassThrough } = library('internal/stream/duplex');
const { finished, destroyStream, has, canRead, canWrite, isNodeStream } = library('internal/stream/finished');
const { readableFrom } = library('internal/stream/from');
const { start, isIterable, badReturn, adapt } = library('internal/stream/pipeline');
const Readable = library('internal/stream/readable');

// Returns a Duplex that writes to one stream and reads from another. It finishes when the stream named last does.
function bridge(input, output, last = input) {
  let onDrain = null;
  const duplex = new Duplex({
    writable: !!input,
    readable: !!output,
    writableObjectMode: !!input?.writableObjectMode,
    readableObjectMode: !!output?.readableObjectMode,
    write(chunk, encoding, done) {
      if (input.write(chunk, encoding)) done();
      else onDrain = done;
    },
    final(done) {
      input.end();
      finished(last, { readable: false }, done);
    },
    read: () => pull(),
    destroy(error, done) {
      const reason = error ?? (duplex.readableAborted || duplex.writableAborted ? abortError({}) : null);
      for (const stream of reason ? [input, output] : []) destroyStream(stream, reason);
      done(reason);
    },
  });
  let wanted = false;
  const pull = () => {
    for (wanted = true; wanted; ) {
      const chunk = output.read();
      if (chunk === null) return;
      wanted = duplex.push(chunk);
    }
  };
  input?.on('drain', () => {
    const done = onDrain;
    onDrain = null;
    done?.();
  });
  output?.on('readable', () => wanted && pull()).on('end', () => duplex.push(null));
  if (input) finished(input, { readable: false }, (error) => error && duplex.destroy(error));
  if (output) finished(output, { writable: false }, (error) => error && duplex.destroy(error));
  return duplex;
}

function fromFunction(body) {
  const input = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const controller = new AbortController();
  const result = body(input[Symbol.asyncIterator](), { signal: controller.signal });
  if (isNodeStream(result)) return duplexFrom(result);
  let duplex;
  if (isIterable(result)) {
    duplex = bridge(input, Readable.from(result));
  } else if (has(result, 'then')) {
    duplex = bridge(input, null);
    const outcome = result.then((value) => (value == null ? null : badReturn('nully', 'body', value)), (error) => error);
    outcome.then((error) => error && duplex.destroy(error));
    duplex._final = (done) => {
      input.end();
      outcome.then((error) => binding.nextTick(done, error));
    };
  } else {
    throw badReturn('Iterable, AsyncIterable or AsyncFunction', 'body', result);
  }
  return duplex.on('close', () => controller.abort());
}

function duplexFrom(given) {
  const source = adapt(given);
  if (isNodeStream(source)) return canRead(source) && canWrite(source) ? source : bridge(canWrite(source) ? source : null, canRead(source) ? source : null);
  if (typeof source === 'function') return fromFunction(source);
  if (has(source, 'arrayBuffer')) return duplexFrom(source.arrayBuffer().then(Buffer.from));
  if (isIterable(source)) return readableFrom(Duplex, source, { objectMode: true, writable: false });
  if (has(source, 'then')) return duplexFrom((async function* () {
    const value = await source;
    if (value != null) yield value;
  })());
  if (typeof source?.readable === 'object' || typeof source?.writable === 'object') {
    const side = (part) => part && (isNodeStream(part) ? part : duplexFrom(part));
    return bridge(side(source.writable), side(source.readable));
  }
  throw invalid('body', 'a stream, an iterable, a function, a promise or a pair of streams', source);
}

function compose(...given) {
  if (given.length === 0) throw binding.error('TypeError', 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  if (given.length === 1) return duplexFrom(given[0]);
  const stages = given.map((stage) => (isNodeStream(stage) ? stage : duplexFrom(stage)));
  for (const [i, stage] of stages.entries()) {
    const lacks = (i < stages.length - 1 && !canRead(stage) && 'readable') || (i > 0 && !canWrite(stage) && 'writable');
    if (lacks) throw binding.error('TypeError', 'ERR_INVALID_ARG_VALUE', `The argument 'streams[${i}]' must be ${lacks}.`);
  }
  const tail = start(stages, (error) => (error || !(duplex.readable || duplex.writable)) && duplex.destroy(error));
  const duplex = bridge(canWrite(stages[0]) ? stages[0] : null, canRead(tail) ? tail : null, tail);
  if (!duplex.readable && !duplex.writable) duplex[intake].disable(false); // it is over only when the pipeline is
  return duplex;
}

module.exports = { compose, duplexFrom };
