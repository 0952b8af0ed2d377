// https://nodejs.org/api/cluster.html#class-worker
const EventEmitter = library('events');

// The primary and the member each add their own disconnect and destroy.
class Worker extends EventEmitter {
  exitedAfterDisconnect = undefined;

  constructor({ id = 0, state = 'none', process } = {}) {
    super();
    Object.assign(this, { state, id, process });
    for (const type of ['error', 'message']) process?.on(type, (...args) => this.emit(type, ...args));
  }

  send(...args) {
    return this.process.send(...args);
  }

  kill(signal) {
    this.destroy(signal);
  }

  isConnected() {
    return this.process.connected;
  }

  isDead() {
    return this.process.exitCode != null || this.process.signalCode != null;
  }
}

module.exports = { Worker };
