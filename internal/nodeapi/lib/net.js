// Connections between a script's own servers and clients. No socket is ever opened.
// https://nodejs.org/api/net.html
const EventEmitter = library('events');
const { Buffer } = library('buffer');
const { Stream, readable, writable } = library('internal/stream');
const { Hold, systemError } = library('internal');
const { nextTick } = binding;

const listening = new Map(); // from a port or a path to its server
let lastPort = 40000;

const isIPv4 = (text) => /^((25[0-5]|2[0-4]\d|1?\d?\d)(\.(?!$)|$)){4}$/.test(text);
const isLoopback = (host) => /^(localhost|127(\.\d+){3}|0\.0\.0\.0|::1?)$/.test(host);

// Reads (port, host, callback), (path, callback) or (options, callback).
const readArguments = (args) => {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const [first, host] = args;
  if (typeof first === 'object' && first) return { ...first, callback };
  if (typeof first === 'string' && Number.isNaN(Number(first))) return { path: first, callback };
  return { port: first, host: typeof host === 'string' ? host : undefined, callback };
};

// An address is known a tick later, and a name only after a trip to the thread pool.
const lookUp = (host, done) => (isIPv4(host) || host.includes(':') ? nextTick(done) : binding.work('dns.lookup', done, done));

// The two ends of a connection tell each other of things by these.
const open = Symbol('open');
const receive = Symbol('receive');

class Socket extends writable(readable(Stream)) {
  connecting = false;
  bytesRead = 0;
  bytesWritten = 0;
  #peer = null;
  #onDestroy = null;
  #hold = new Hold();
  #inbox = []; // what the system has received and the script has not; null is the end
  #polled = false;
  #wantsData = false;
  #idle = null;

  constructor({ allowHalfOpen = false } = {}) {
    super();
    this.allowHalfOpen = allowHalfOpen;
  }

  get pending() {
    return !this.#peer || this.connecting;
  }

  connect(...args) {
    const { port, host = 'localhost', path, callback } = readArguments(args);
    if (callback) this.once('connect', callback);
    this.connecting = true;
    this.#hold.set({ active: true });
    const dial = () => !this.destroyed && this.#dial(path ?? Number(port), host === 'localhost' ? '127.0.0.1' : host);
    if (path) dial();
    else lookUp(host, dial);
    return this;
  }

  #dial(port, address) {
    const server = isLoopback(address) && listening.get(port);
    if (!server) {
      const code = isLoopback(address) ? 'ECONNREFUSED' : 'ENETUNREACH';
      const hint = isLoopback(address) ? '' : " (frameloop connects only to the script's own servers)";
      const error = systemError(code, 'connect', `connect ${code} ${address}:${port}${hint}`, { address, port });
      return void binding.signal('net.connect', null, () => this.destroy(error));
    }
    Object.assign(this, { localAddress: address, localPort: ++lastPort, remoteAddress: address, remotePort: port });
    this.#peer = server[open](this);
    binding.signal('net.connect', null, () => {
      if (this.destroyed) return;
      this.connecting = false;
      this.emit('connect');
      this.emit('ready');
      this.#poll();
      if (!this.isPaused()) this.read(0);
    });
  }

  // Makes this the server's end of a connection, and returns what accepts it.
  [open](client, onDestroy) {
    this.#peer = client;
    this.#onDestroy = onDestroy;
    Object.assign(this, { localAddress: client.remoteAddress, localPort: client.remotePort, remoteAddress: client.localAddress, remotePort: client.localPort });
    return () => {
      this.#hold.set({ active: true });
      this.read(0);
    };
  }

  [receive](bytes) {
    if (this.#inbox.at(-1) === null) return;
    this.#inbox.push(bytes);
    this.#poll();
  }

  _read() {
    this.#wantsData = true;
    this.#poll();
  }

  // One read takes all the data that has come. The end takes another.
  #poll() {
    if (this.#polled || !this.#wantsData || this.connecting || this.#inbox.length === 0) return;
    this.#polled = true;
    binding.signal('socket.read', this.listeners('data')[0], () => {
      this.#polled = this.#wantsData = false;
      if (this.destroyed) return;
      this.#idle?.refresh();
      const data = this.#inbox.filter((bytes) => bytes !== null);
      if (data.length === 0) {
        this.#hold.set({ active: false });
        this.push(null);
        return void this.read(0);
      }
      this.#inbox.splice(0, data.length);
      const bytes = Buffer.concat(data);
      this.bytesRead += bytes.length;
      this.push(bytes);
    });
  }

  // Departure: a write succeeds at once, so there is no ECONNRESET or EPIPE.
  _write(bytes, done) {
    if (this.connecting) return void this.once('connect', () => this._write(bytes, done));
    if (!this.#peer) return void done(binding.error('Error', 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    this.#idle?.refresh();
    this.bytesWritten += bytes.length;
    if (bytes.length > 0) this.#peer[receive](bytes);
    done();
  }

  _final(done) {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    const shutDown = () => {
      this.#peer?.[receive](null);
      done();
    };
    if (!binding.node10) return void binding.defer('socket.end', null, shutDown);
    binding.hold(1);
    binding.signal('socket.end', null, () => {
      binding.hold(-1);
      shutDown();
    });
  }

  _destroy(done) {
    this.connecting = false;
    this.#hold.set({ active: false });
    this.#idle?.close();
    this.#peer?.[receive](null);
    binding.close('socket.close', this.listeners('close')[0], () => this.emit('close', !!this.errored));
    done(false);
    this.#onDestroy?.();
  }

  setTimeout(delay, callback) {
    this.#idle?.close();
    this.#idle = delay > 0 ? setTimeout(() => this.emit('timeout'), delay).unref() : null;
    return callback && delay > 0 ? this.once('timeout', callback) : this;
  }

  address() {
    return this.#peer ? { address: this.localAddress, family: 'IPv4', port: this.localPort } : {};
  }

  ref() {
    this.#hold.set({ referenced: true });
    return this;
  }

  unref() {
    this.#hold.set({ referenced: false });
    return this;
  }

  // Departure: nothing is delayed or lost here, so these have nothing to change.
  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }
}

class Server extends EventEmitter {
  #options;
  #key = null;
  #host;
  #connections = 0;
  #hold = new Hold();

  constructor(options, listener) {
    super();
    if (typeof options === 'function') [options, listener] = [{}, options];
    this.#options = options;
    if (listener) this.on('connection', listener);
  }

  get listening() {
    return this.#key !== null;
  }

  listen(...args) {
    if (this.listening) throw binding.error('Error', 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    const { port, host, path, callback } = readArguments(args);
    if (callback) this.once('listening', callback);
    const bind = () => this.#bind(path ?? (Number(port) || ++lastPort), host === 'localhost' ? '127.0.0.1' : host ?? '::');
    if (host) lookUp(host, bind);
    else bind();
    return this;
  }

  #bind(port, address) {
    if (listening.has(port)) {
      const error = systemError('EADDRINUSE', 'listen', `listen EADDRINUSE: address already in use ${address}:${port}`, { address, port });
      return void nextTick(() => this.emit('error', error));
    }
    listening.set(port, this);
    this.#key = port;
    this.#host = address;
    this.#hold.set({ active: true });
    nextTick(() => this.listening && this.emit('listening'));
  }

  [open](client) {
    const socket = new Socket(this.#options);
    let accepted = false;
    const accept = socket[open](client, () => {
      if (!accepted) return;
      this.#connections--;
      this.#closeIfDrained();
    });
    binding.signal('server.accept', this.listeners('connection')[0], () => {
      if (!this.listening) return void socket.destroy();
      accepted = true;
      this.#connections++;
      accept();
      this.emit('connection', socket);
    });
    return socket;
  }

  #closeIfDrained() {
    if (!this.listening && this.#connections === 0) nextTick(() => this.emit('close'));
  }

  close(callback) {
    const error = this.listening ? [] : [binding.error('Error', 'ERR_SERVER_NOT_RUNNING', 'Server is not running.')];
    if (callback) this.once('close', () => callback(...error));
    listening.delete(this.#key);
    this.#key = null;
    this.#hold.set({ active: false });
    this.#closeIfDrained();
    return this;
  }

  address() {
    if (typeof this.#key !== 'number') return this.#key;
    return { address: this.#host, family: this.#host.includes(':') ? 'IPv6' : 'IPv4', port: this.#key };
  }

  getConnections(callback) {
    nextTick(callback, null, this.#connections);
    return this;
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

const connect = (...args) => new Socket(typeof args[0] === 'object' ? args[0] : {}).connect(...args);

module.exports = { Socket, Server, createServer: (...args) => new Server(...args), connect, createConnection: connect, isIPv4 };
