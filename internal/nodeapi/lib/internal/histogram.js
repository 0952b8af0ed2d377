// https://nodejs.org/api/perf_hooks.html#class-histogram
//
// Departure: values are kept exactly, where Node rounds them to three figures.
const { startMonitor, stopMonitor } = binding.natives.PerfHooks();
const { checkedInteger, outOfRange } = library('internal/checks');

// Returns the Map from each value to its count.
const tally = Symbol('tally');
const note = (counts, value, times) => counts.set(value, (counts.get(value) ?? 0) + times);

class Histogram {
  #counts = new Map();

  [tally]() {
    return this.#counts;
  }

  #sorted() {
    return [...this[tally]()].sort(([a], [b]) => a - b);
  }

  #sum(of) {
    return this.#sorted().reduce((sum, [value, times]) => sum + of(value) * times, 0);
  }

  get count() {
    return this.#sum(() => 1);
  }

  get min() {
    return this.#sorted()[0]?.[0] ?? 2 ** 63;
  }

  get max() {
    return this.#sorted().at(-1)?.[0] ?? 0;
  }

  get mean() {
    return this.#sum((value) => value) / this.count;
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#sum((value) => (value - mean) ** 2) / this.count);
  }

  get exceeds() {
    return 0;
  }

  percentile(percent) {
    if (!(percent > 0 && percent <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percent);
    let left = Math.round((this.count * percent) / 100);
    for (const [value, times] of this.#sorted()) {
      left -= times;
      if (left <= 0) return value;
    }
    return 0;
  }

  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  // Each step halves what is left above it, until the greatest value is reached.
  get percentiles() {
    const steps = new Map(this.count > 0 ? [[0, this.min]] : []);
    for (let above = 50, value = this.min; value < this.max; above /= 2) {
      value = this.percentile(100 - above);
      steps.set(100 - above, value);
    }
    return steps.set(100, this.max);
  }

  reset() {
    this[tally]().clear();
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return `Histogram ${binding.inspect({ min, max, mean, exceeds, stddev, count, percentiles })}`;
  }
}

for (const name of ['count', 'min', 'max', 'exceeds']) {
  Object.defineProperty(Histogram.prototype, `${name}BigInt`, {
    get() {
      return BigInt(this[name]);
    },
  });
}

class RecordableHistogram extends Histogram {
  #last;

  record(value) {
    note(this[tally](), checkedInteger(typeof value === 'bigint' ? Number(value) : value, 'val', 1), 1);
  }

  recordDelta() {
    const now = binding.nanoseconds();
    if (this.#last !== undefined) this.record(now - this.#last);
    this.#last = now;
  }

  add(other) {
    for (const [value, times] of [...other[tally]()]) note(this[tally](), value, times);
  }
}

class IntervalHistogram extends Histogram {
  #resolution;
  #monitor;

  constructor({ resolution = 10 } = {}) {
    super();
    this.#resolution = checkedInteger(resolution, 'options.resolution', 1, 2 ** 31 - 1);
  }

  [tally]() {
    const counts = super[tally]();
    for (const [delay, times] of this.#monitor?.Take() ?? []) note(counts, delay, times);
    return counts;
  }

  enable() {
    if (this.#monitor) return false;
    this.#monitor = startMonitor(this.#resolution);
    return true;
  }

  disable() {
    if (!this.#monitor) return false;
    this[tally]();
    stopMonitor(this.#monitor);
    this.#monitor = undefined;
    return true;
  }

  reset() {
    super.reset();
    this.#monitor?.Forget();
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

module.exports = { RecordableHistogram, IntervalHistogram };
