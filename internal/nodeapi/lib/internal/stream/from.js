// https://nodejs.org/api/stream.html#streamreadablefromiterable-options
const { Buffer } = library('buffer');
const { invalid } = library('internal');
const { nullChunk } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

const isThenable = (value) => typeof value?.then === 'function';

function readableFrom(Class, iterable, options) {
  if (typeof iterable === 'string' || Buffer.isBuffer(iterable)) {
    return new Class({
      objectMode: true,
      ...options,
      read() {
        this.push(iterable);
        this.push(null);
      },
    });
  }
  const isAsync = !!iterable?.[Symbol.asyncIterator];
  if (!isAsync && !iterable?.[Symbol.iterator]) throw invalid('iterable', 'an instance of Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let pulling = false;

  // It awaits only what has to be awaited, so an array's items are pushed within _read.
  async function pull() {
    try {
      for (let more = true; more; ) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = !isAsync && isThenable(value) ? await value : value;
        if (chunk === null) throw nullChunk();
        more = stream.push(chunk);
      }
      pulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  async function letGo(error) {
    if (error != null && iterator.throw) {
      const step = await iterator.throw(error);
      await step.value;
      if (step.done) return;
    }
    if (iterator.return) await (await iterator.return()).value;
  }

  return Object.assign(stream, {
    _read() {
      if (pulling) return;
      pulling = true;
      pull();
    },
    _destroy(error, done) {
      letGo(error).then(() => nextTick(done, error), (thrown) => nextTick(done, thrown || error));
    },
  });
}

module.exports = { readableFrom, isThenable };
