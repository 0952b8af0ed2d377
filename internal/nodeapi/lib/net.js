// Connections between a script's own servers and clients. No socket is ever opened.
// https://nodejs.org/api/net.html
//
// Departure: node10 has Node 24's sockets, but for the phase in which they shut down and how many are accepted at once.
const EventEmitter = library('events');
const { Hold, systemError } = library('internal');
const { inherit } = library('internal/stream/base');
const { Socket, connect, line, labels, serving: own, serve } = library('internal/net/socket');
const { isIP, isIPv4, isIPv6, isLoopback, familyOf, readArguments, checkedPort, lookUp } = library('internal/net/address');
const nextTick = binding.natives.Ticker();
const connected = Symbol('how many sockets are open');
const wires = binding.natives.Net();

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  if (typeof given === 'function') return Server.call(this, {}, given);
  EventEmitter.call(this, given);
  Object.defineProperty(this, own, { value: { handle: null, address: null, hold: new Hold(), attempt: 0 } });
  Object.assign(this, { [connected]: 0, allowHalfOpen: !!given?.allowHalfOpen, pauseOnConnect: !!given?.pauseOnConnect, highWaterMark: given?.highWaterMark });
  if (listener) this.on('connection', listener);
}

function bind(server, options, address) {
  const { path, port, exclusive } = options;
  const { attempt } = server[own];
  const shares = !exclusive && !!binding.launch.Getenv('NODE_UNIQUE_ID');
  // The handle is null if the address is in use.
  const bound = (handle, chosen = port) => {
    if (attempt !== server[own].attempt) return handle?.Close();
    if (handle) return server[serve](handle, path ?? { address, family: familyOf(address), port: chosen });
    const [code, why] = handle === null ? ['EADDRINUSE', 'address already in use'] : ['EADDRNOTAVAIL', 'address not available'];
    const place = path ?? `${address}:${chosen}`;
    const error = shares ? systemError(code, 'bind', `bind ${code} ${place}`) : systemError(code, 'listen', `listen ${code}: ${why} ${place}`);
    return nextTick(() => server.emit('error', Object.assign(error, path ? { address: path } : { address, port: chosen })));
  };
  if (!path && !isLoopback(address)) return bound(undefined);
  if (shares) return library('internal/cluster/member').listen(server, options, address, bound);
  const chosen = path ?? (port || wires.freePort());
  return bound(wires.listen(String(chosen)), chosen);
}

function accept(server, handle) {
  if (!handle) return false;
  const { address, port } = server[own].address;
  const peer = { '::': '::ffff:127.0.0.1', '0.0.0.0': '127.0.0.1' }[address] ?? address;
  if (server[connected] >= server.maxConnections) {
    server.emit('drop', { localAddress: peer, localPort: port, remoteAddress: peer, remotePort: handle.ClientPort() });
    handle.Close(false);
    return true;
  }
  const socket = new Socket({ allowHalfOpen: server.allowHalfOpen, highWaterMark: server.highWaterMark });
  socket[line].attach(handle, peer && { address: peer, port }, { address: peer, port: handle.ClientPort() });
  socket[line].onDestroy = () => {
    server[connected]--;
    closeIfDrained(server);
  };
  socket.server = server;
  server[labels]?.(handle);
  server[connected]++;
  if (server.pauseOnConnect) socket.readableFlowing = false;
  else socket.read(0);
  server.emit('connection', socket);
  return true;
}

function closeIfDrained(server) {
  if (!server.listening && server[connected] === 0) nextTick(() => server.emit('close'));
}

inherit(Server, EventEmitter, {
  get listening() {
    return this[own].handle !== null;
  },
  [serve](handle, address) {
    Object.assign(this[own], { handle, address });
    this[own].hold.set({ active: true });
    handle.Leads(this.listeners('connection')[0]);
    // Since libuv 1.45, one connection is accepted in each turn of the loop.
    handle.Watch(() => accept(this, handle.Accept()) && binding.node10);
    nextTick(() => this.listening && this.emit('listening'));
    return this;
  },
  listen(...args) {
    if (this.listening) throw binding.error('Error', 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    const options = readArguments(args);
    const attempt = ++this[own].attempt;
    options.port = checkedPort(options.port ?? 0, 'options.port');
    if (options.callback) this.once('listening', options.callback);
    options.signal?.addEventListener('abort', () => this.close());
    // A server that another process has sent is taken over.
    if (args[0] instanceof Server) {
      this[serve](args[0][own].handle, args[0].address());
      args[0][own].handle = null;
      args[0][own].hold.set({ active: false });
    } else if (options.host && !options.path) lookUp(options.host, (address) => attempt === this[own].attempt && bind(this, options, address));
    else bind(this, options, '::');
    return this;
  },
  close(callback) {
    const error = this.listening ? [] : [binding.error('Error', 'ERR_SERVER_NOT_RUNNING', 'Server is not running.')];
    if (typeof callback === 'function') this.once('close', () => callback(...error));
    this[own].handle?.Close();
    this[own].attempt++;
    this[own].handle = null;
    this[own].hold.set({ active: false });
    closeIfDrained(this);
    return this;
  },
  address() {
    const { address } = this[own];
    return this.listening ? (address.port ? { ...address } : address) : null;
  },
  getConnections(callback) {
    nextTick(callback, null, this[connected]);
    return this;
  },
  ref() {
    this[own].hold.set({ referenced: true });
    return this;
  },
  unref() {
    this[own].hold.set({ referenced: false });
    return this;
  },
  async [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() {
    if (this.listening) await new Promise((resolve) => this.close(resolve));
  },
});

module.exports = { Socket, Stream: Socket, Server, createServer: (...args) => new Server(...args), connect, createConnection: connect, isIP, isIPv4, isIPv6 };
