// What Node adds to performance. https://nodejs.org/api/perf_hooks.html#perf_hooksperformance
const { loopStart, idleTime, timed } = binding.natives.PerfHooks();
const now = () => binding.nanoseconds() / 1e6;

function eventLoopUtilization(first, second) {
  if (loopStart() < 0) return { idle: 0, active: 0, utilization: 0 };
  const [end, start] = second ? [first, second] : [{ idle: idleTime(), active: now() - loopStart() - idleTime() }, first];
  const [idle, active] = ['idle', 'active'].map((part) => end[part] - (start?.[part] ?? 0));
  return { idle, active, utilization: active / (idle + active) };
}

function timerify(fn, { histogram } = {}) {
  if (typeof fn !== 'function') throw library('internal').invalid('fn', 'of type function', fn);
  function measured(...args) {
    const start = now();
    const report = () => {
      const duration = now() - start;
      histogram?.record(Math.ceil(duration * 1e6));
      timed(fn.name, start, duration, args);
    };
    const result = new.target ? Reflect.construct(fn, args) : fn.apply(this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperties(measured, { name: { value: `timerified ${fn.name}` }, length: { value: fn.length } });
}

// Departure: starting Node takes no time.
const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return now();
  },
  nodeStart: 0,
  v8Start: 0,
  bootstrapComplete: 0,
  environment: 0,
  get loopStart() {
    return loopStart();
  },
  loopExit: -1,
  get idleTime() {
    return idleTime();
  },
};

module.exports = { eventLoopUtilization, timerify, nodeTiming };
