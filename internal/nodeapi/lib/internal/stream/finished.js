// Telling when any kind of stream is over, and ending one early.
// https://nodejs.org/api/stream.html#streamfinishedstream-options-callback
const { abortError, invalid } = library('internal');
const { listen, fault } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

const has = (value, ...methods) => methods.every((name) => typeof value?.[name] === 'function');
const canRead = (stream) => has(stream, 'pipe', 'on') && (stream._readableState ? stream._readableState.readable !== false : !stream._writableState && !has(stream, 'setHeader'));
const canWrite = (stream) => has(stream, 'write', 'on') && (stream._writableState ? stream._writableState.writable !== false : !stream._readableState);
const isNodeStream = (value) => has(value, 'on') && !!(value._readableState || value._writableState || has(value, 'write') || has(value, 'pipe'));
const isWebStream = (value) => has(value, 'getReader') || has(value, 'getWriter');
const isOutgoing = (stream) => has(stream, 'setHeader', 'end');

const isReadable = (stream) => (typeof stream?.readable === 'boolean' ? canRead(stream) && stream.readable && !stream.destroyed : null);
const isWritable = (stream) => (typeof stream?.writable === 'boolean' ? canWrite(stream) && stream.writable && !stream.destroyed && !stream.writableEnded : null);
const isErrored = (stream) => !!stream?.errored;
const isDisturbed = (stream) => !!(stream?.readableDidRead || stream?.readableAborted || stream?.locked);

// Whether a side is through. Leniently, that includes one which has only its last event still to emit.
const readOut = ({ _readableState: state }, lenient) => !!state && !state.errored && (state.endEmitted || (lenient && state.ended && state.length === 0));
function writtenOut(stream, lenient) {
  const state = stream._writableState;
  return stream.writableFinished === true || (lenient && !!state && !state.errored && state.ended && state.length === 0);
}

function finished(stream, ...rest) {
  const options = (rest.length > 1 && rest[0]) || {};
  let callback = binding.callback(rest.at(-1));
  const settle = (...outcome) => {
    const call = callback;
    callback = null;
    call?.apply(stream, outcome);
  };
  if (!isNodeStream(stream)) {
    if (isWebStream(stream)) binding.missing('stream.finished of a web stream');
    throw invalid('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
  }
  const reads = options.readable ?? canRead(stream);
  const writes = options.writable ?? canWrite(stream);
  const state = stream._writableState ?? stream._readableState;
  // If the stream will close itself after the sides that are watched, the callback waits for that.
  const closesItself = state ? !!(state.autoDestroy && state.emitClose) && state.closed === false : isOutgoing(stream) && has(stream, 'writeHead');
  let awaitsClose = closesItself && reads === canRead(stream) && writes === canWrite(stream);
  const through = { read: readOut(stream, true), written: writtenOut(stream, true) };

  const sideEnded = (side, watchesOther, otherOpen, other) => () => {
    through[side] = true;
    awaitsClose &&= !stream.destroyed;
    if (awaitsClose && (watchesOther || !stream[otherOpen])) return;
    if (!watchesOther || through[other]) settle();
  };
  const onClose = () => {
    const cutShort = (reads && !through.read && canRead(stream) && !readOut(stream)) || (writes && !through.written && !writtenOut(stream, true));
    if (stream.errored) settle(stream.errored);
    else if (cutShort) settle(fault('ERR_STREAM_PREMATURE_CLOSE'));
    else settle();
  };
  const stopListening = listen([
    [stream, 'end', sideEnded('read', writes, 'writable', 'written')],
    [stream, 'finish', sideEnded('written', reads, 'readable', 'read')],
    ...(options.error === false ? [] : [[stream, 'error', settle]]),
    [stream, 'close', onClose],
  ]);

  const onlyWrites = !reads && (!awaitsClose || isReadable(stream)) && (through.written || isWritable(stream) === false) && !stream._writableState?.busy;
  const onlyReads = !writes && (!awaitsClose || isWritable(stream)) && (through.read || isReadable(stream) === false);
  const over = state?.errorEmitted ? !awaitsClose : onlyWrites || onlyReads || (stream._readableState && stream.req && stream.aborted);
  if (stream.closed || over) nextTick(onClose);

  const { signal } = options;
  const onAbort = () => {
    stopListening();
    settle(abortError(signal));
  };
  if (signal?.aborted) nextTick(onAbort);
  else signal?.addEventListener('abort', onAbort);
  return () => {
    callback = null;
    stopListening();
    signal?.removeEventListener('abort', onAbort);
  };
}

// Destroys a stream of any kind. One that was not through gets an AbortError, if there is no other.
function destroyStream(stream, given) {
  if (!stream || stream.destroyed) return;
  const error = given || (isReadable(stream) || isWritable(stream) ? abortError({}) : given);
  if (stream.httpVersion && stream.method) stream.socket = null; // a server's request leaves the socket to its response
  const request = [stream, stream.req].find((each) => isOutgoing(each) && has(each, 'abort'));
  if (request) request.abort();
  else if (has(stream, 'destroy')) stream.destroy(error);
  else if (has(stream, 'close')) stream.close();
  else {
    nextTick(() => {
      if (error) stream.emit('error', error);
      stream.emit('close');
    });
  }
}

function addAbortSignal(signal, stream) {
  if (typeof signal?.aborted !== 'boolean') throw invalid('signal', 'an instance of AbortSignal', signal);
  if (!isNodeStream(stream) && !stream?._readableState && !stream?._writableState) throw invalid('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
  const onAbort = () => stream.destroy(abortError(signal));
  if (signal.aborted) {
    onAbort();
  } else {
    signal.addEventListener('abort', onAbort);
    finished(stream, () => signal.removeEventListener('abort', onAbort));
  }
  return stream;
}

module.exports = { finished, destroyStream, addAbortSignal, has, canRead, canWrite, readOut, isNodeStream, isWebStream, isReadable, isWritable, isErrored, isDisturbed };
