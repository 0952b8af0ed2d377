// https://nodejs.org/api/perf_hooks.html
if (binding.node10) return { performance: { now: () => binding.nanoseconds() / 1e6, timeOrigin: binding.epoch } };
return { performance, PerformanceObserver: globalThis.PerformanceObserver };
