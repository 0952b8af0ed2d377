// https://nodejs.org/api/perf_hooks.html
const classes = ['Performance', 'PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure', 'PerformanceObserver', 'PerformanceObserverEntryList'];

const modern = () => ({
  ...Object.fromEntries(classes.map((name) => [name, binding.interface(name)])),
  performance,
  eventLoopUtilization: performance.eventLoopUtilization,
  timerify: performance.timerify,
  monitorEventLoopDelay: (options) => new (library('internal/histogram').IntervalHistogram)(options),
  createHistogram: () => new (library('internal/histogram').RecordableHistogram)(),
});

// Departure: Node 10 has marks, measures and their observer too.
module.exports = binding.node10 ? { performance: { now: () => binding.nanoseconds() / 1e6, timeOrigin: binding.epoch } } : modern();
