// https://nodejs.org/api/perf_hooks.html
module.exports = binding.node10
  ? { performance: { now: () => binding.nanoseconds() / 1e6, timeOrigin: binding.epoch } }
  : { performance, PerformanceObserver: globalThis.PerformanceObserver };
