// A Readable's methods that follow an array's.
// https://nodejs.org/api/stream.html#readablemapfn-options
//
// Departure: these give the same items in the same order as Node's, but not after the same number of microtasks.
const { abortError, invalid } = library('internal');
const Readable = library('internal/stream/readable');

const skipped = Symbol('skipped');

function checked(fn) {
  if (typeof fn !== 'function') throw invalid('fn', 'of type function', fn);
  return fn;
}

function atLeast(least, name, value) {
  if (value < least) throw binding.error('RangeError', 'ERR_OUT_OF_RANGE', `The value of "${name}" is out of range. It must be >= ${least}. Received ${value}`);
  return value;
}

function stopIfAborted(signal) {
  if (signal?.aborted) throw abortError(signal);
}

// Calls fn for several items at a time, and yields the results in the items' order.
function mapped(source, fn, { concurrency = 1, highWaterMark = concurrency - 1, signal } = {}) {
  const room = atLeast(1, 'options.concurrency', Math.floor(concurrency)) + highWaterMark;
  const results = [];
  const sleepers = [];
  const change = () => new Promise((resolve) => sleepers.push(resolve));
  const changed = () => {
    for (const wake of sleepers.splice(0)) wake();
  };
  let running = 0;
  let over = false;
  const add = (result) => {
    running++;
    results.push(result);
    const settled = () => {
      running--;
      changed();
    };
    result.then(settled, settled);
    changed();
  };
  async function feed() {
    try {
      for await (const item of source) {
        if (over) return;
        stopIfAborted(signal);
        add(Promise.resolve(fn(item, { signal })));
        while (!over && (running >= concurrency || results.length >= room)) await change();
      }
    } catch (error) {
      add(Promise.reject(error));
    } finally {
      over = true;
      changed();
    }
  }
  return (async function* () {
    feed();
    try {
      while (results.length > 0 || !over) {
        if (results.length === 0) {
          await change();
          continue;
        }
        const result = await results[0];
        stopIfAborted(signal);
        if (result !== skipped) yield result;
        results.shift();
        changed();
      }
    } finally {
      over = true;
      changed();
    }
  })();
}

const filtered = (source, fn, options) => mapped(source, async (item, context) => ((await fn(item, context)) ? item : skipped), options);

async function* sliced(source, from, to, options) {
  stopIfAborted(options?.signal);
  let index = 0;
  for await (const item of source) {
    stopIfAborted(options?.signal);
    if (index >= from && index < to) yield item;
    if (++index >= to) return;
  }
}

async function* flattened(lists) {
  for await (const list of lists) yield* list;
}

async function first(items) {
  for await (const item of items) return { item };
}

const count = (number) => atLeast(0, 'number', Number(number) || 0);

module.exports = {
  map: (source, fn, options) => Readable.from(mapped(source, checked(fn), options)),
  filter: (source, fn, options) => Readable.from(filtered(source, checked(fn), options)),
  flatMap: (source, fn, options) => Readable.from(flattened(mapped(source, checked(fn), options))),
  drop: (source, number, options) => Readable.from(sliced(source, count(number), Infinity, options)),
  take: (source, number, options) => Readable.from(sliced(source, 0, count(number), options)),
  find: async (source, fn, options) => (await first(filtered(source, checked(fn), options)))?.item,
  some: async (source, fn, options) => !!(await first(filtered(source, checked(fn), options))),
  async every(source, fn, options) {
    checked(fn);
    return !(await first(filtered(source, async (...args) => !(await fn(...args)), options)));
  },
  async forEach(source, fn, options) {
    for await (const _result of mapped(source, checked(fn), options));
  },
  async toArray(source, options) {
    const items = [];
    for await (const item of source) {
      stopIfAborted(options?.signal);
      items.push(item);
    }
    return items;
  },
  async reduce(source, fn, ...rest) {
    checked(fn);
    const signal = rest[1]?.signal;
    let [sum] = rest;
    let started = rest.length > 0;
    for await (const item of source) {
      stopIfAborted(signal);
      sum = started ? await fn(sum, item, { signal }) : item;
      started = true;
    }
    if (!started) throw binding.error('TypeError', 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
    return sum;
  },
};
