const { performance, PerformanceObserver, monitorEventLoopDelay, createHistogram } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');
const block = (ms) => {
  for (const end = Date.now() + ms; Date.now() < end; );
};
console.log(performance.eventLoopUtilization(), performance.nodeTiming.loopStart);

new PerformanceObserver((list) => console.log(list.getEntries().map((entry) => `${entry.entryType} ${entry.name} ${entry.duration > 15}`))).observe({ entryTypes: ['measure', 'function'] });
performance.mark('start');
performance.timerify(block)(20);
performance.measure('all', 'start');
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));

const sizes = createHistogram();
console.log(sizes.min, sizes.max, sizes.mean, sizes.percentile(50), sizes.percentiles);
for (const value of [1, 2, 3, 4, 10]) sizes.record(value);
console.log(sizes.count, sizes.min, sizes.maxBigInt, sizes.mean, sizes.stddev.toFixed(3), [10, 25, 50, 90, 99].map((p) => sizes.percentile(p)));

(async () => {
  const delay = monitorEventLoopDelay({ resolution: 10 });
  console.log(delay.enable(), delay.enable());
  await sleep(20);
  const quiet = performance.eventLoopUtilization();
  await sleep(300);
  console.log('idle:', performance.eventLoopUtilization(quiet).utilization < 0.3, 'usual delay:', delay.percentile(50) > 9e6 && delay.percentile(50) < 20e6);
  block(150);
  console.log('not seen yet:', delay.max < 140e6);
  await sleep(20);
  console.log('seen:', delay.max > 140e6, delay.disable(), delay.disable());
  delay.reset();
  console.log(delay.count);
})();
