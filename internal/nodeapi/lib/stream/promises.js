// https://nodejs.org/api/stream.html#streams-promises-api
const watching = library('internal/stream/finished');

const isOptions = (last) =>
  typeof last === 'object' && last !== null && !watching.isNodeStream(last) && !watching.isWebStream(last) && !last.readable && !last[Symbol.asyncIterator] && !last[Symbol.iterator];

module.exports = {
  pipeline: (...stages) => new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? stages.pop() : undefined;
    library('internal/stream/pipeline').start(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  }),
  finished: (stream, options) => new Promise((resolve, reject) => {
    const stop = watching.finished(stream, options, (error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  }),
};
