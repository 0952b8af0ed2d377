// A worker's side of a cluster.
const { Worker } = library('internal/cluster/worker');
const { sendInternal } = library('internal/process/channel');
const process = library('process');

const tell = (message, handle) => process[sendInternal](message, handle);
const listeners = new Map();

// A server's handle, whose connections come from the primary.
class Listener {
  #step;
  #connection = null;

  constructor(server, key, onBound) {
    Object.assign(this, { server, key, onBound });
  }

  take(connection) {
    this.#connection = connection;
    this.#step();
  }

  Watch(step) {
    this.#step = step;
  }

  Leads() {}

  Accept() {
    return this.#connection;
  }

  Close() {
    listeners.delete(this.key);
    tell({ act: 'close', key: this.key });
  }
}

let worker;

// Asks the primary to listen. done gets a handle and the port, or null if the address is in use.
function listen(server, { path, port }, address, done) {
  // Workers share a port of the system's choosing by the order in which they ask for one.
  let key;
  for (let turn = 0; !key || listeners.has(key); turn++) key = `${path ?? port}#${turn}`;
  listeners.set(key, new Listener(server, key, done));
  server.once('listening', () => {
    worker.state = 'listening';
    const addressType = path ? -1 : 4 + 2 * (address !== '::' && address.includes(':'));
    tell({ act: 'listening', where: { addressType, address: path ?? (address === '::' ? null : address), port: path ? -1 : server.address().port, fd: undefined } });
  });
  tell({ act: 'listen', key, place: path ?? port });
}

// Closes the servers, and once their connections have ended, the channel.
function leave() {
  const servers = [...listeners.values()].map(({ server }) => server).filter((server) => server.listening);
  let open = servers.length + 1;
  const closed = () => --open === 0 && process.connected && process.disconnect();
  worker.exitedAfterDisconnect = true;
  for (const server of servers) server.close(closed);
  closed();
}

// What a worker does for each of the primary's messages.
const acts = {
  bound({ key, port }) {
    const listener = listeners.get(key);
    if (!port) listeners.delete(key);
    listener.onBound(port ? listener : null, port);
  },
  connection({ key }, connection) {
    const listener = listeners.get(key);
    tell({ act: 'took', key }, listener ? null : connection);
    listener?.take(connection);
  },
  disconnect: leave,
};

function join(cluster, id) {
  worker = cluster.worker = new Worker({ id, process, state: 'online' });
  delete process.env.NODE_UNIQUE_ID;
  process.on('internalMessage', (message, handle) => acts[message.act](message, handle));
  process.once('disconnect', () => {
    worker.emit('disconnect');
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  Object.assign(Worker.prototype, {
    disconnect() {
      if (this.state === 'disconnecting') return this;
      this.state = 'disconnecting';
      tell({ act: 'leaving' });
      leave();
      return this;
    },
    destroy() {
      this.exitedAfterDisconnect = true;
      if (!this.isConnected()) process.exit(0);
      tell({ act: 'leaving' });
      process.once('disconnect', () => process.exit(0)).disconnect();
    },
  });
  tell({ act: 'online' });
}

module.exports = { join, listen };
