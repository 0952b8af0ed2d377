// https://nodejs.org/api/worker_threads.html#class-broadcastchannel-extends-eventtarget
const { Hold } = library('internal');
const { broadcast } = binding.natives.Workers();

class BroadcastChannel extends EventTarget {
  #name;
  #handle;
  #hold = new Hold();
  #onmessage = null;

  constructor(...args) {
    if (args.length === 0) throw binding.error('TypeError', 'ERR_MISSING_ARGS', 'The "name" argument must be specified');
    super();
    this.#name = `${args[0]}`;
    this.#handle = broadcast(this.#name, this);
    this.#hold.set({ active: true });
  }

  get name() {
    return this.#name;
  }

  get onmessage() {
    return this.#onmessage;
  }

  set onmessage(handler) {
    this.removeEventListener('message', this.#onmessage);
    this.#onmessage = handler;
    this.addEventListener('message', handler);
  }

  postMessage(message) {
    if (!this.#handle) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    this.#handle.Send(message);
  }

  close() {
    this.#handle?.Close();
    this.#handle = null;
    this.#hold.set({ active: false });
  }

  ref() {
    this.#hold.set({ referenced: true });
    return this;
  }

  unref() {
    this.#hold.set({ referenced: false });
    return this;
  }
}

module.exports = { BroadcastChannel };
