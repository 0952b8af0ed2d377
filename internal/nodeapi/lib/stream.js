// https://nodejs.org/api/stream.html
const { Stream, defaultMarks } = library('internal/stream/base');
const { finished, destroyStream, addAbortSignal, isReadable, isWritable, isErrored, isDisturbed } = library('internal/stream/finished');

const pipeline = (...stages) => library('internal/stream/pipeline').pipeline(...stages);
for (const [name, original] of Object.entries({ pipeline, finished })) {
  Object.defineProperty(original, Symbol.for('nodejs.util.promisify.custom'), { get: () => library('stream/promises')[name] });
}

module.exports = Object.assign(Stream, library('internal/stream/duplex'), {
  Stream,
  Readable: library('internal/stream/readable'),
  Writable: library('internal/stream/writable'),
  pipeline,
  finished,
  compose: (...stages) => library('internal/stream/compose').compose(...stages),
  destroy: destroyStream,
  addAbortSignal,
  isReadable,
  isWritable,
  isErrored,
  isDisturbed,
  isDestroyed: (stream) => stream?.destroyed ?? null,
  getDefaultHighWaterMark: (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],
  setDefaultHighWaterMark(objectMode, value) {
    if (!Number.isInteger(value) || value < 0) throw library('internal').invalid('value', 'an integer that is not negative', value);
    defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
  },
});
Object.defineProperty(Stream, 'promises', { enumerable: true, get: () => library('stream/promises') });
