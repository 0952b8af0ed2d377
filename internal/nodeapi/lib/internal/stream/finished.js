// Telling when any kind of stream is over, and ending one early.
// https://nodejs.org/api/stream.html#streamfinishedstream-options-callback
const { abortError, invalid } = library('internal');
const { Watch, reading, writing, has, isOutgoing } = library('internal/stream/watch');
const nextTick = binding.natives.Ticker();

const { exists: canRead, open: isReadable, done: readOut } = reading;
const { exists: canWrite, open: isWritable } = writing;
const isNodeStream = (value) => has(value, 'on') && !!(value._readableState || value._writableState || has(value, 'write') || has(value, 'pipe'));
const isWebStream = (value) => has(value, 'getReader') || has(value, 'getWriter');
const isErrored = (stream) => !!stream?.errored;
const isDisturbed = (stream) => !!(stream?.readableDidRead || stream?.readableAborted || stream?.locked);

function finished(stream, ...rest) {
  const options = (rest.length > 1 && rest[0]) || {};
  const callback = binding.callback(rest.at(-1));
  if (!isNodeStream(stream)) {
    if (isWebStream(stream)) binding.missing('stream.finished of a web stream');
    throw invalid('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
  }
  const { signal } = options;
  const watch = new Watch(stream, options, callback);
  const onAbort = () => {
    watch.stopListening();
    watch.report(abortError(signal));
  };
  if (signal?.aborted) nextTick(onAbort);
  else signal?.addEventListener('abort', onAbort);
  return () => {
    watch.stop();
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
  if (!isNodeStream(stream)) throw invalid('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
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
