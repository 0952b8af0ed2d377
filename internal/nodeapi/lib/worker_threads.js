// Ports within one thread. There is no Worker.
// https://nodejs.org/api/worker_threads.html#class-messageport
const { Hold } = library('internal');
const closeSignal = Symbol('close');
const key = Symbol('key');
// How many messages a port delivers in one poll phase, if it has no more than that at the start.
const batch = 1000;

const isPort = (value) => value instanceof MessagePort;
const transferList = (options) => (options?.[Symbol.iterator] ? [...options] : options?.transfer ?? []);
const structuredClone = (value, options) => binding.clone(value, transferList(options), isPort);
let entangle;
let receiveMessageOnPort;

class MessagePort extends EventTarget {
  #other = null;
  #inbox = [];
  #started = false;
  #polled = false;
  #closed = false;
  #hold = new Hold();
  #listeners = []; // each is { type, listener, wrapper }
  #onmessage = null;

  static {
    entangle = (a, b) => {
      a.#other = b;
      b.#other = a;
    };
    receiveMessageOnPort = (port) => (port.#inbox.length > 0 && port.#inbox[0] !== closeSignal ? { message: port.#inbox.shift().data } : undefined);
  }

  constructor(secret) {
    if (secret !== key) throw binding.error('TypeError', 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    super();
    this.#hold.set({ active: true, referenced: false });
  }

  postMessage(value, options) {
    const transfer = transferList(options);
    const message = { data: binding.clone(value, transfer, isPort), ports: transfer.filter(isPort) };
    this.#other?.#receive(message);
  }

  #receive(message) {
    this.#inbox.push(message);
    this.#poll();
  }

  #hasNext() {
    return !this.#closed && this.#inbox.length > 0 && (this.#started || this.#inbox[0] === closeSignal);
  }

  #poll() {
    if (this.#polled || !this.#hasNext()) return;
    this.#polled = true;
    let left;
    const deliver = () => {
      left ??= Math.max(this.#inbox.length, batch);
      const message = this.#hasNext() && this.#inbox.shift();
      if (message === closeSignal) this.close();
      else if (message) this.dispatchEvent(new MessageEvent('message', message));
    };
    // Ticks and microtasks run after each message, and then the port looks for another.
    binding.signalRepeatedly('message', this.#listeners[0]?.listener, deliver, () => {
      if (--left > 0 && this.#hasNext()) return true;
      this.#polled = false;
      this.#poll();
      return false;
    });
  }

  start() {
    this.#started = true;
    this.#poll();
  }

  close(callback) {
    if (callback) this.once('close', callback);
    if (this.#closed) return;
    this.#closed = true;
    this.#hold.set({ active: false });
    binding.close('port.close', null, () => {
      const other = this.#other;
      this.#other = null;
      if (other) other.#other = null;
      other?.#receive(closeSignal);
      this.dispatchEvent(new Event('close'));
    });
  }

  #listen(type, listener, once, call) {
    if (this.#listeners.some((entry) => entry.type === type && entry.listener === listener)) return this;
    const wrapper = (event) => {
      if (once) this.off(type, listener);
      call(event);
    };
    this.#listeners.push({ type, listener, wrapper });
    super.addEventListener(type, wrapper);
    if (type === 'message' && this.listenerCount(type) === 1) {
      this.ref();
      this.start();
    }
    return this;
  }

  addEventListener(type, listener, options) {
    options?.signal?.addEventListener('abort', () => this.off(type, listener));
    this.#listen(type, listener, options?.once, (event) => (typeof listener === 'function' ? listener.call(this, event) : listener.handleEvent(event)));
  }

  on(type, listener, once = false) {
    return this.#listen(type, binding.callback(listener), once, (event) => listener.call(this, type === 'message' ? event.data : event));
  }

  once(type, listener) {
    return this.on(type, listener, true);
  }

  off(type, listener) {
    const index = this.#listeners.findIndex((entry) => entry.type === type && entry.listener === listener);
    if (index < 0) return this;
    super.removeEventListener(type, this.#listeners.splice(index, 1)[0].wrapper);
    if (type === 'message' && this.listenerCount(type) === 0) {
      this.unref();
      this.#started = false;
    }
    return this;
  }

  removeAllListeners(only) {
    for (const { type, listener } of [...this.#listeners]) if (only === undefined || type === only) this.off(type, listener);
    return this;
  }

  listenerCount(type) {
    return this.#listeners.filter((entry) => entry.type === type).length;
  }

  get onmessage() {
    return this.#onmessage;
  }

  set onmessage(handler) {
    this.off('message', this.#onmessage);
    this.#onmessage = typeof handler === 'function' ? handler : null;
    if (this.#onmessage) this.addEventListener('message', handler);
  }

  ref() {
    this.#hold.set({ referenced: true });
  }

  unref() {
    this.#hold.set({ referenced: false });
  }

  hasRef() {
    return this.#hold.referenced && !this.#closed;
  }
}

const { on, off } = MessagePort.prototype;
Object.assign(MessagePort.prototype, { addListener: on, removeListener: off, removeEventListener: off });

class MessageChannel {
  port1 = new MessagePort(key);
  port2 = new MessagePort(key);

  constructor() {
    entangle(this.port1, this.port2);
  }
}

class Worker {
  constructor() {
    throw binding.error('Error', 'ERR_NOT_SIMULATED', "frameloop does not simulate Node's Worker: of worker_threads it has MessageChannel");
  }
}

return Object.defineProperty(
  { isMainThread: true, threadId: 0, parentPort: null, workerData: null, MessageChannel, MessagePort, receiveMessageOnPort, Worker },
  'structuredClone',
  { value: structuredClone },
);
