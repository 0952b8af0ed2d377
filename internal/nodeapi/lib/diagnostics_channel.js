// https://nodejs.org/api/diagnostics_channel.html
//
// Departure: only scripts publish. Node's own modules have no channels here.
const channels = new Map();

class Channel {
  #subscribers = [];

  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }

  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, binding.callback(subscriber)];
  }

  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        binding.nextTick(() => {
          throw error;
        });
      }
    }
  }

  runStores(message, fn, self, ...args) {
    this.publish(message);
    return fn.apply(self, args);
  }

  bindStore() {
    binding.missing('channel.bindStore');
  }
}

function channel(name) {
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

class TracingChannel {
  constructor(name) {
    for (const stage of stages) this[stage] = typeof name === 'string' ? channel(`tracing:${name}:${stage}`) : name[stage];
  }

  get hasSubscribers() {
    return stages.some((stage) => this[stage].hasSubscribers);
  }

  subscribe(handlers) {
    for (const stage of stages) if (handlers[stage]) this[stage].subscribe(handlers[stage]);
  }

  unsubscribe(handlers) {
    return !stages.map((stage) => !handlers[stage] || this[stage].unsubscribe(handlers[stage])).includes(false);
  }

  #around(context, run) {
    this.start.publish(context);
    try {
      return run();
    } catch (error) {
      this.error.publish(Object.assign(context, { error }));
      throw error;
    } finally {
      this.end.publish(context);
    }
  }

  // Publishes how the asynchronous part came out, around what follows it.
  #settle(context, outcome, next) {
    Object.assign(context, outcome);
    if ('error' in outcome) this.error.publish(context);
    this.asyncStart.publish(context);
    try {
      return next();
    } finally {
      this.asyncEnd.publish(context);
    }
  }

  traceSync(fn, context = { __proto__: null }, self = undefined, ...args) {
    if (!this.hasSubscribers) return fn.apply(self, args);
    return this.#around(context, () => Object.assign(context, { result: fn.apply(self, args) }).result);
  }

  tracePromise(fn, context = { __proto__: null }, self = undefined, ...args) {
    if (!this.hasSubscribers) return fn.apply(self, args);
    return this.#around(context, () => Promise.resolve(fn.apply(self, args)).then(
      (result) => this.#settle(context, { result }, () => result),
      (error) => this.#settle(context, { error }, () => Promise.reject(error)),
    ));
  }

  traceCallback(fn, position = -1, context = { __proto__: null }, self = undefined, ...args) {
    if (!this.hasSubscribers) return fn.apply(self, args);
    const callback = binding.callback(args.at(position));
    const traced = (error, ...rest) => this.#settle(context, error ? { error } : { result: rest[0] }, () => callback(error, ...rest));
    return this.#around(context, () => fn.apply(self, args.with(position, traced)));
  }
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (name) => !!channels.get(name)?.hasSubscribers,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  tracingChannel: (name) => new TracingChannel(name),
};
