// The primary's side of a cluster.
const { Hold } = library('internal');
const { Worker } = library('internal/cluster/worker');
const { sendInternal } = library('internal/process/channel');
const wires = binding.natives.Net();

// A Dealer listens for the workers. Each gets a connection only once it has taken its last, so a blocked one is passed over.
class Dealer {
  #key;
  #listener;
  #hold = new Hold();
  #waiting = [];
  #free = [];
  workers = new Set();

  constructor(key, listener, port) {
    this.#key = key;
    this.#listener = listener;
    this.port = port;
    this.#hold.set({ active: true });
    listener.Watch(() => {
      const connection = listener.Accept();
      if (connection) this.#deal(connection);
      return false;
    });
  }

  #deal(connection) {
    if (connection) this.#waiting.push(connection);
    while (this.#waiting.length > 0 && this.#free.length > 0) {
      const { process } = this.#free.shift();
      if (process.connected) process[sendInternal]({ act: 'connection', key: this.#key }, this.#waiting.shift(), 'server.accept');
    }
  }

  // A worker that could not take its connection gives it back.
  offer(worker, refused) {
    if (this.workers.has(worker)) this.#free.push(worker);
    this.#deal(refused);
  }

  // Reports whether that was the last worker.
  remove(worker) {
    this.#free = this.#free.filter((other) => other !== worker);
    if (!this.workers.delete(worker) || this.workers.size > 0) return false;
    for (const connection of this.#waiting) connection.Close(false);
    this.#listener.Close();
    this.#hold.set({ active: false });
    return true;
  }
}

function lead(cluster) {
  const dealers = new Map();
  let lastId = 0;
  let whenEmpty = [];

  const stopDealing = (worker, keys = [...dealers.keys()]) => {
    for (const key of keys) if (dealers.get(key)?.remove(worker)) dealers.delete(key);
  };
  const reportIfEmpty = () => {
    if (Object.keys(cluster.workers).length > 0) return;
    const callbacks = whenEmpty;
    whenEmpty = [];
    for (const callback of callbacks) callback();
  };
  const forget = (worker) => {
    stopDealing(worker);
    delete cluster.workers[worker.id];
    reportIfEmpty();
  };
  const announce = (worker, state, type, ...args) => {
    worker.state = state;
    worker.emit(type, ...args);
    cluster.emit(type, worker, ...args);
  };

  // What the primary does for each of a worker's messages.
  const acts = {
    online: (worker) => announce(worker, 'online', 'online'),
    listening: (worker, { where }) => announce(worker, 'listening', 'listening', where),
    listen(worker, { key, place }) {
      if (worker.exitedAfterDisconnect) return;
      if (!dealers.has(key)) {
        const port = place || wires.freePort();
        const listener = wires.listen(String(port));
        if (listener) dealers.set(key, new Dealer(key, listener, port));
      }
      const dealer = dealers.get(key);
      worker.process[sendInternal]({ act: 'bound', key, port: dealer?.port });
      dealer?.workers.add(worker);
      dealer?.offer(worker);
    },
    took: (worker, { key }, refused) => (dealers.has(key) ? dealers.get(key).offer(worker, refused) : refused?.Close(false)),
    close: (worker, { key }) => stopDealing(worker, [key]),
    leaving(worker) {
      worker.exitedAfterDisconnect = true;
    },
  };

  function setupPrimary(settings) {
    cluster.settings = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false, ...cluster.settings, ...settings };
    binding.nextTick((current) => cluster.emit('setup', current), cluster.settings);
  }

  function fork(env) {
    setupPrimary();
    const { exec, args, ...options } = cluster.settings;
    const id = ++lastId;
    const child = library('child_process').fork(exec, args, { ...options, env: { ...process.env, ...env, NODE_UNIQUE_ID: id } });
    const worker = new Worker({ id, process: child });
    const end = (state, type, ...details) => {
      if (worker.isDead() && !worker.isConnected()) forget(worker);
      worker.exitedAfterDisconnect = !!worker.exitedAfterDisconnect;
      announce(worker, state, type, ...details);
    };
    worker.on('message', (...message) => cluster.emit('message', worker, ...message));
    child.on('internalMessage', (message, handle) => acts[message.act](worker, message, handle));
    child.once('exit', (code, signal) => end('dead', 'exit', code, signal));
    child.once('disconnect', () => {
      stopDealing(worker);
      end('disconnected', 'disconnect');
    });
    binding.nextTick(() => cluster.emit('fork', worker));
    cluster.workers[id] = worker;
    return worker;
  }

  function disconnect(callback) {
    const workers = Object.values(cluster.workers);
    if (workers.length === 0) binding.nextTick(reportIfEmpty);
    for (const worker of workers) if (worker.isConnected()) worker.disconnect();
    if (callback) whenEmpty.push(callback);
  }

  Object.assign(Worker.prototype, {
    disconnect() {
      this.exitedAfterDisconnect = true;
      this.process[sendInternal]({ act: 'disconnect' });
      stopDealing(this);
      return this;
    },
    destroy(signal) {
      this.process.kill(signal);
    },
  });
  Object.assign(cluster, { workers: {}, settings: {}, SCHED_NONE: 1, SCHED_RR: 2, schedulingPolicy: 2, setupPrimary, setupMaster: setupPrimary, fork, disconnect });
}

module.exports = { lead };
