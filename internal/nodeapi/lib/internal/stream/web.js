// Between Node's streams and the web's.
// https://nodejs.org/api/stream.html#streamreadablefromwebreadablestream-options
const { abortError } = library('internal');
const { finished, destroyStream } = library('internal/stream/finished');

const reasonFor = (error) => (error.code === 'ERR_STREAM_PREMATURE_CLOSE' ? abortError({ reason: error }) : error);
const report = (promise, done) => promise.then(() => done(), done);

function fromWeb(Class, { readable, writable }, options) {
  const reader = readable?.getReader();
  const writer = writable?.getWriter();
  const fail = (error) => stream.destroy(error);
  const stream = new Class({
    ...options,
    read: () => reader.read().then(({ value, done }) => stream.push(done ? null : value), fail),
    write: (chunk, _encoding, done) => report(writer.ready.then(() => writer.write(chunk)), done),
    final: (done) => report(writer.close(), done),
    destroy(error, done) {
      const closing = [!stream.readableEnded && reader?.cancel(error), !stream.writableFinished && (error ? writer?.abort(error) : writer?.close())];
      Promise.allSettled(closing).then(() => binding.nextTick(done, error));
    },
  });
  for (const end of [reader, writer]) end?.closed.catch(fail);
  return stream;
}

function readableToWeb(stream, options) {
  const objects = stream.readableObjectMode;
  let cancelled = false;
  return new ReadableStream({
    start(controller) {
      stream.pause().on('data', (chunk) => {
        if (cancelled) return;
        controller.enqueue(objects || typeof chunk === 'string' ? chunk : new Uint8Array(chunk));
        if (controller.desiredSize <= 0) stream.pause();
      });
      finished(stream, { writable: false }, (error) => cancelled || (error ? controller.error(reasonFor(error)) : controller.close()));
    },
    pull: () => void stream.resume(),
    cancel(reason) {
      cancelled = true;
      destroyStream(stream, reason);
    },
  }, options?.strategy ?? { highWaterMark: stream.readableHighWaterMark, size: (chunk) => (objects ? 1 : chunk.length) });
}

function writableToWeb(stream) {
  const over = Promise.withResolvers();
  over.promise.catch(() => {}); // the web stream tells of the error
  let drained = null;
  stream.on('drain', () => drained?.resolve());
  return new WritableStream({
    start(controller) {
      finished(stream, { readable: false }, (error) => {
        if (!error) return over.resolve();
        for (const waiter of [drained, over]) waiter?.reject(reasonFor(error));
        controller.error(reasonFor(error));
      });
    },
    write(chunk) {
      drained = stream.write(chunk) ? null : Promise.withResolvers();
      return drained?.promise;
    },
    close() {
      stream.end();
      return over.promise;
    },
    abort: (reason) => destroyStream(stream, reason),
  }, { highWaterMark: stream.writableHighWaterMark });
}

module.exports = { fromWeb, readableToWeb, writableToWeb };
