// https://nodejs.org/api/timers.html#timers-promises-api
const timers = library('timers');
const { abortError } = library('internal');

const wait = (start, cancel, { signal, ref = true } = {}) => {
  if (signal?.aborted) return Promise.reject(abortError(signal));
  let onAbort;
  const promise = new Promise((resolve, reject) => {
    const handle = start(resolve);
    if (!ref) handle.unref();
    onAbort = () => {
      cancel(handle);
      reject(abortError(signal));
    };
    signal?.addEventListener('abort', onAbort);
  });
  if (!signal) return promise;
  // Node tidies up through a second promise, and that costs ticks.
  return new Promise((resolve, reject) => {
    promise.then().finally(() => signal.removeEventListener('abort', onAbort)).then(resolve, reject);
  });
};

const setTimeout = (delay, value, options) => wait((done) => timers.setTimeout(done, delay, value), timers.clearTimeout, options);
const setImmediate = (value, options) => wait((done) => timers.setImmediate(done, value), timers.clearImmediate, options);

async function* setInterval(delay, value, { signal, ref = true } = {}) {
  if (signal?.aborted) throw abortError(signal);
  let owed = 0;
  let wake;
  const interval = timers.setInterval(() => {
    owed++;
    wake?.();
  }, delay);
  if (!ref) interval.unref();
  const onAbort = () => {
    timers.clearInterval(interval);
    wake?.(Promise.reject(abortError(signal)));
  };
  signal?.addEventListener('abort', onAbort);
  try {
    while (!signal?.aborted) {
      if (owed === 0) {
        await new Promise((resolve) => {
          wake = (result) => {
            wake = null;
            resolve(result);
          };
        });
      }
      for (; owed > 0; owed--) yield value;
    }
    throw abortError(signal);
  } finally {
    timers.clearInterval(interval);
    signal?.removeEventListener('abort', onAbort);
  }
}

module.exports = {
  setTimeout,
  setImmediate,
  setInterval,
  scheduler: { wait: (delay, options) => setTimeout(delay, undefined, options), yield: () => setImmediate() },
};
