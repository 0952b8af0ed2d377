// https://nodejs.org/api/net.html#class-netsocket
const { Buffer } = library('buffer');
const { Hold, systemError } = library('internal');
const { inherit, lifeOf, outlet } = library('internal/stream/base');
const { Duplex } = library('internal/stream/duplex');
const { isIP, isLoopback, familyOf, readArguments, checkedPort, lookUp } = library('internal/net/address');
const wires = binding.natives.Net();

// libuv reads a socket so many times in one poll phase, as long as each read fills its buffer.
const READ_SIZE = 65536;
const READS_PER_POLL = 32;

const line = Symbol('line');
// An option of connect: a function that returns the handle to use in place of dialling, or the error.
const dialer = Symbol('dialer');
// A method of a server: it tells a new handle what its reads lead to, for the trace.
const labels = Symbol('labels');
// A server's state, and its method that starts it on a handle, which may have come from another process.
const serving = Symbol('serving');
const serve = Symbol('serve');

// A Line moves a socket's bytes to and from its handle.
class Line {
  sent = 0;
  handle = null;
  hold = new Hold();
  reading = false;
  timer = null;
  resets = false;
  // If set, it gets the data in place of the stream. Its step does a part of the work, and reports whether any is left.
  consumer = null;
  #write = null; // the one that did not fit
  #readsLeft = 0;
  #consuming = false;

  constructor(socket) {
    this.socket = socket;
  }

  attach(handle, local, remote) {
    this.handle = handle;
    handle.Watch((first) => this.#step(first));
    handle.Leads(this.socket.listeners('data')[0]);
    if (!local) return;
    Object.assign(this.socket, {
      localAddress: local.address, localPort: local.port, localFamily: familyOf(local.address),
      remoteAddress: remote.address, remotePort: remote.port, remoteFamily: familyOf(remote.address),
    });
  }

  setReading(on) {
    if (on === this.reading || !this.handle) return;
    this.reading = on;
    this.update();
  }

  update() {
    this.hold.set({ active: this.reading || this.socket.connecting });
    this.handle?.Await(this.reading, !!this.#write);
  }

  // One callback's worth of work. Ticks run between the steps.
  #step(first) {
    if (first) this.#readsLeft = READS_PER_POLL;
    if (this.#consuming) this.#consuming = this.consumer?.step();
    else if (this.#mayRead()) this.#read();
    else if (this.handle?.CanWrite()) return this.#flush();
    return this.#consuming || this.#mayRead() || !!this.handle?.CanWrite();
  }

  #mayRead() {
    return this.#readsLeft > 0 && !!this.handle?.CanRead();
  }

  #read() {
    const { socket } = this;
    const got = this.handle.Read();
    this.timer?.refresh();
    if (typeof got === 'string') return void socket.destroy(systemError(got, 'read', `read ${got}`));
    if (got.byteLength === 0) {
      this.setReading(false);
      socket.push(null);
      return void socket.read(0);
    }
    socket.bytesRead += got.byteLength;
    this.#readsLeft = got.byteLength === READ_SIZE || this.handle.HungUp() ? this.#readsLeft - 1 : 0;
    if (this.consumer) this.#consuming = this.consumer.take(Buffer.from(got));
    else if (!socket.push(Buffer.from(got))) this.setReading(false);
  }

  send(bytes, done) {
    this.#write = { bytes, done };
    binding.hold(1); // a write keeps the loop alive, even if its socket does not
    this.#flush();
  }

  #flush() {
    const taken = this.handle.Write(this.#write.bytes);
    this.timer?.refresh();
    if (typeof taken === 'string') this.#endWrite(systemError(taken, 'write', `write ${taken}`));
    else if (taken === this.#write.bytes.length) this.#endWrite();
    else {
      this.#write.bytes = this.#write.bytes.subarray(taken);
      this.update();
    }
    return false;
  }

  #endWrite(error) {
    const { done } = this.#write;
    this.#write = null;
    binding.hold(-1);
    this.update();
    done(error);
  }

  // Gives up the handle, for another process to have. The socket is silent from then on.
  release() {
    const { handle } = this;
    this.setReading(false);
    this.timer?.close();
    this.handle = null;
    this.onDestroy?.();
    this.onDestroy = null;
    return handle;
  }

  close(hadError) {
    const { socket } = this;
    this.timer?.close();
    this.handle?.Close(this.resets);
    this.handle = null;
    this.reading = socket.connecting = false;
    this.update();
    binding.close('socket.close', socket.listeners('close')[0], () => {
      if (this.#write) this.#endWrite(systemError('ECANCELED', 'write', 'write ECANCELED'));
      socket.emit('close', hadError);
    });
  }
}

function Socket(options) {
  if (!(this instanceof Socket)) return new Socket(options);
  Object.defineProperty(this, line, { value: new Line(this) });
  Object.assign(this, { connecting: false, bytesRead: 0, server: null });
  Duplex.call(this, { ...options, allowHalfOpen: !!options?.allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });
}

function dial(socket, options, address) {
  const { path, port } = options;
  const reachable = !!path || isLoopback(address);
  const handle = options[dialer]?.() ?? (reachable ? wires.dial(String(path ?? port)) : null);
  if (!handle) {
    const code = reachable ? (path && 'ENOENT') || 'ECONNREFUSED' : 'ENETUNREACH';
    const hint = reachable ? '' : " (frameloop connects only to the script's own servers, and to routes)";
    const error = systemError(code, 'connect', `connect ${code} ${path ?? `${address}:${port}`}${hint}`, path ? { address: path } : { address, port });
    return binding.signal('net.connect', null, () => socket.destroy(error));
  }
  socket[line].attach(handle, !path && { address: isIP(address) === 6 ? '::1' : '127.0.0.1', port: handle.ClientPort() }, { address, port });
  binding.signal('net.connect', socket.listeners('connect')[0], () => {
    if (socket.destroyed) return;
    socket.connecting = false;
    socket[line].timer?.refresh();
    socket[line].update();
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  });
}

inherit(Socket, Duplex, {
  connect(...args) {
    const options = readArguments(args);
    const host = options.host || 'localhost';
    if (!options.path && options.port === undefined) {
      throw binding.error('TypeError', 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    }
    if (!options.path) Object.assign(options, { path: undefined, port: checkedPort(options.port, 'Port') });
    if (options.callback) this.once('connect', options.callback);
    if (this.destroyed) lifeOf(this).revive();
    this.connecting = true;
    this[line].update();
    if (options.path) dial(this, options);
    else {
      lookUp(host, (address) => {
        if (!isIP(host)) this.emit('lookup', null, address, 4, host);
        if (this.connecting) dial(this, options, address);
      });
    }
    return this;
  },
  on(type, listener) {
    if (type === 'data' && !this[line].consumer && this.listenerCount('data') === 0) this[line].handle?.Leads(listener);
    return Duplex.prototype.on.call(this, type, listener);
  },
  _read() {
    if (this.pending) this.once('connect', () => this._read());
    else this[line].setReading(true);
  },
  read(size) {
    if (!this.pending && !this[outlet].supplier.dry && this[outlet].hasRoom && !this[line].consumer) this[line].setReading(true);
    return Duplex.prototype.read.call(this, size);
  },
  write(chunk, ...rest) {
    if (this.allowHalfOpen || !this.readableEnded || !this.writableEnded) return Duplex.prototype.write.call(this, chunk, ...rest);
    const error = binding.error('Error', 'EPIPE', 'This socket has been ended by the other party');
    if (typeof rest.at(-1) === 'function') binding.nextTick(rest.at(-1), error);
    this.destroy(error);
    return false;
  },
  _writev(writes, done) {
    if (this.connecting) {
      const onClose = () => done(binding.error('Error', 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
      return void this.once('close', onClose).once('connect', () => this.off('close', onClose)._writev(writes, done));
    }
    if (!this[line].handle) return void done(binding.error('Error', 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    const parts = writes.map(({ chunk, encoding }) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk));
    const bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    this[line].sent += bytes.length;
    this[line].send(bytes, done);
  },
  _final(done) {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    if (!this[line].handle) return void done();
    binding.hold(1);
    binding[binding.node10 ? 'signal' : 'defer']('socket.end', null, () => {
      binding.hold(-1);
      this[line].handle?.Shutdown();
      done();
    });
  },
  _destroy(error, done) {
    this[line].close(!!error);
    done(error);
    this[line].onDestroy?.();
  },
  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  },
  resetAndDestroy() {
    this[line].resets = true;
    return this.connecting ? this.once('connect', () => this.destroy()) : this.destroy();
  },
  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    if (typeof delay !== 'number') throw library('internal').invalid('msecs', 'of type number', delay);
    const onIdle = () => this.emit('timeout');
    this.timeout = delay;
    this[line].timer?.close();
    this[line].timer = delay > 0 ? library('timers').setTimeout(onIdle, delay).unref() : null;
    return callback ? this[delay > 0 ? 'once' : 'off']('timeout', callback) : this;
  },
  address() {
    return this.localAddress ? { address: this.localAddress, family: this.localFamily, port: this.localPort } : {};
  },
  ref() {
    this[line].hold.set({ referenced: true });
    return this;
  },
  unref() {
    this[line].hold.set({ referenced: false });
    return this;
  },
  // Departure: nothing is delayed or lost here, so these have nothing to change.
  setNoDelay() {
    return this;
  },
  setKeepAlive() {
    return this;
  },
  get pending() {
    return !this[line].handle || this.connecting;
  },
  get readyState() {
    if (this.connecting) return 'opening';
    return ['closed', 'readOnly', 'writeOnly', 'open'][this.readable + 2 * this.writable];
  },
  get bufferSize() {
    return this.writableLength;
  },
  get bytesWritten() {
    return this.writableBuffer.reduce((sum, { chunk, encoding }) => sum + Buffer.byteLength(chunk, encoding), this[line].sent);
  },
});

function connect(...args) {
  const options = readArguments(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

module.exports = { Socket, connect, line, dialer, labels, serving, serve };
