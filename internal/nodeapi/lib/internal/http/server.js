// https://nodejs.org/api/http.html#class-httpserver
const net = library('net');
const timers = library('timers');
const { Buffer } = library('buffer');
const { line, labels } = library('internal/net/socket');
const { inherit, listen } = library('internal/stream/base');
const { Reader, connectionReset, discard, isUnread } = library('internal/http/incoming');
const { OutgoingMessage, out, hasBadCharacter, headersSent, pairsOf, fieldLines } = library('internal/http/outgoing');
const statuses = library('internal/http/statuses');
const nextTick = binding.natives.Ticker();

const own = Symbol('http server');
const now = () => binding.nanoseconds() / 1e6;

function ServerResponse(request) {
  OutgoingMessage.call(this);
  Object.assign(this, { req: request, sendDate: true });
  this[out].hasBody = request.method !== 'HEAD';
  if (request.httpVersion === '1.0') this.useChunkedEncodingByDefault = this.shouldKeepAlive = false;
}

function onSocketClose() {
  this._httpMessage?.[out].close();
}

const interim = (response, status, headers, callback) =>
  void response[out].sendRaw(Buffer.from(`HTTP/1.1 ${status} ${statuses[status]}\r\n${fieldLines(headers)}\r\n`, 'latin1'), callback);

inherit(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,
  _implicitHeader() {
    this.writeHead(this.statusCode);
  },
  writeHead(given, ...rest) {
    if (this._header) throw headersSent('write');
    const status = given | 0;
    if (status < 100 || status > 999) throw binding.error('RangeError', 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${given}`);
    this.statusCode = status;
    this.statusMessage = typeof rest[0] === 'string' ? rest[0] : this.statusMessage || (statuses[status] ?? 'unknown');
    if (hasBadCharacter(this.statusMessage)) throw binding.error('TypeError', 'ERR_INVALID_CHAR', 'Invalid character in statusMessage');
    if (status < 200 || status === 204 || status === 304) this[out].hasBody = false;
    // With no header set before, these are sent as they are and getHeader never knows of them.
    const pairs = pairsOf(rest.find((argument) => typeof argument === 'object' && argument));
    const merges = this[out].headers.size > 0;
    const seen = new Set();
    for (const [name, value] of merges ? pairs : []) {
      this[seen.has(name) ? 'appendHeader' : 'setHeader'](name, value);
      seen.add(name);
    }
    this[out].seal(`HTTP/1.1 ${status} ${this.statusMessage}`, merges ? undefined : pairs);
    return this;
  },
  writeContinue(callback) {
    interim(this, 100, [], callback);
  },
  writeProcessing(callback) {
    interim(this, 102, [], callback);
  },
  writeEarlyHints({ link, ...others }, callback) {
    if (link?.length > 0) interim(this, 103, [['Link', [link].flat().join(', ')], ...Object.entries(others)], callback);
  },
  assignSocket(socket) {
    socket._httpMessage = this;
    socket.on('close', onSocketClose);
    this.socket = socket;
    this.emit('socket', socket);
    this[out].flush();
  },
  detachSocket(socket) {
    socket.removeListener('close', onSocketClose);
    socket._httpMessage = this.socket = null;
  },
});

// A Connection serves the requests of one socket, and sends their responses in the same order.
class Connection {
  #server;
  #socket;
  #reader;
  #exchanges = []; // the responses that have not finished
  #served = 0;
  #faulted = false;
  #lingering = false; // the socket's time-out is the one between requests
  #stopListening;
  began = now(); // when the request that is on its way did, or null

  constructor(server, socket) {
    const { options, connections } = server[own];
    this.#server = server;
    this.#socket = socket;
    this.#reader = new Reader(socket, this, { maxHeaderSize: options.maxHeaderSize, Message: options.IncomingMessage });
    connections.add(this);
    socket.server = server;
    if (server.timeout) socket.setTimeout(server.timeout);
    const wire = socket[line];
    if (wire) wire.consumer = this;
    this.#stopListening = listen([
      [socket, 'timeout', () => this.#onTimeout()],
      [socket, 'data', (bytes) => {
        for (let more = this.take(bytes); more; ) more = this.step();
      }],
      [socket, 'error', (error) => this.onFault(error)],
      [socket, 'end', () => this.#onEnd()],
      [socket, 'close', () => this.#onClose()],
      [socket, 'drain', () => socket._httpMessage?.[out].drained()],
      [socket, 'pause', () => wire?.setReading(false)],
      [socket, 'resume', () => socket.readable && socket.readableFlowing && wire?.setReading(true)],
    ]);
  }

  take(bytes) {
    this.began ??= now();
    this.#reader.parser.Feed(bytes);
    return this.step();
  }

  // Ticks and microtasks run after each piece of a body, but not between a head and what follows it.
  step() {
    const more = this.#reader.step();
    if (this.#reader.parser.Idle()) this.began = null;
    return more;
  }

  get idle() {
    return this.began === null && (this.#socket._httpMessage?.finished ?? true);
  }

  destroy() {
    this.#socket.destroy();
  }

  // Ends a request whose head, or whole, has taken too long.
  expire() {
    const { headersTimeout, requestTimeout } = this.#server;
    const inBody = this.#reader.message?.complete === false;
    const late = [inBody ? 0 : headersTimeout, requestTimeout].some((most) => most > 0 && now() - this.began > most);
    if (this.began !== null && late) this.onFault(binding.error('Error', 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  onMessage(request, keepsAlive) {
    const server = this.#server;
    const socket = this.#socket;
    if (this.#lingering) socket.setTimeout(server.timeout);
    this.#lingering = false;
    socket[line]?.handle?.Serves(`${request.method} ${request.url}`, 0);
    const upgrade = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    request.upgrade &&= upgrade === 'connect' || server.listenerCount(upgrade) > 0;
    if (request.upgrade) return this.#leave(upgrade, request);

    const response = new (server[own].options.ServerResponse ?? ServerResponse)(request);
    const most = server.maxRequestsPerSocket;
    const summary = `${request.method} ${request.url}`; // before a router rewrites it
    this.#served++;
    response.shouldKeepAlive = keepsAlive && !(most > 0 && this.#served >= most);
    if (server.keepAliveTimeout) response[out].keepAliveHint = `timeout=${Math.floor(server.keepAliveTimeout / 1000)}${most > 0 ? `, max=${most}` : ''}`;
    if (this.#exchanges.push(response) === 1) response.assignSocket(socket);
    response.on('finish', () => this.#onFinish(response, summary));
    this.#dispatch(request, response);
  }

  #dispatch(request, response) {
    const server = this.#server;
    const { host, expect } = request.headers;
    if (request.httpVersion === '1.1' && host === undefined && server[own].options.requireHostHeader !== false) {
      return void response.writeHead(400, { Connection: 'close' }).end();
    }
    if (expect !== undefined && request.httpVersion === '1.1') {
      if (!/\b100-continue\b/i.test(expect)) return void (server.emit('checkExpectation', request, response) || response.writeHead(417).end());
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
    }
    server.emit('request', request, response);
  }

  #leave(event, request) {
    const socket = this.#socket;
    this.#stopListening();
    this.#server[own].connections.delete(this);
    if (socket[line]) socket[line].consumer = null;
    socket.readableFlowing = null;
    if (!this.#server.emit(event, request, socket, this.#reader.leave())) socket.destroy();
  }

  #onFinish(response, summary) {
    const socket = this.#socket;
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = this.#server;
    this.#exchanges.shift();
    if (isUnread(response.req)) discard(response.req);
    response.detachSocket(socket);
    socket[line]?.handle?.Serves(summary, response.statusCode);
    nextTick(() => response[out].close());
    if (response[out].closesAfter) {
      socket[socket.destroySoon ? 'destroySoon' : 'end']();
    } else if (this.#exchanges.length > 0) {
      this.#exchanges[0].assignSocket(socket);
    } else if (keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(keepAliveTimeout + keepAliveTimeoutBuffer);
      this.#lingering = true;
    }
  }

  #onTimeout() {
    const socket = this.#socket;
    const request = this.#reader.message;
    const heard = [request?.complete === false && request, socket._httpMessage, this.#server].filter(Boolean).map((each) => each.emit('timeout', socket));
    if (!heard.includes(true)) socket.destroy();
  }

  #onEnd() {
    if (this.#reader.finish()) this.onFault(binding.error('Error', 'HPE_INVALID_EOF_STATE', 'Parse Error'));
    else this.#socket.end();
  }

  #onClose() {
    this.#reader.stopped = true;
    this.#server[own].connections.delete(this);
    for (const response of this.#exchanges.splice(0)) response.req.destroy(connectionReset('aborted'));
  }

  onFault(error) {
    const socket = this.#socket;
    if (this.#faulted) return;
    this.#faulted = true;
    if (this.#server.emit('clientError', error, socket)) return;
    const status = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 }[error.code] ?? 400;
    if (socket.writable && !socket._httpMessage?.headersSent) socket.write(`HTTP/1.1 ${status} ${statuses[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy(error);
  }
}

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  if (typeof given === 'function') return Server.call(this, {}, given);
  const options = given ?? {};
  const { requestTimeout = 300000, headersTimeout = Math.min(60000, requestTimeout), keepAliveTimeout = 5000, keepAliveTimeoutBuffer = 1000 } = options;
  net.Server.call(this, { allowHalfOpen: true, highWaterMark: options.highWaterMark });
  Object.defineProperty(this, own, { value: { options, connections: new Set(), since: now(), patrol: null } });
  Object.assign(this, { requestTimeout, headersTimeout, keepAliveTimeout, keepAliveTimeoutBuffer, timeout: 0, maxRequestsPerSocket: 0, maxHeadersCount: null });
  if (listener) this.on('request', listener);
  this.on('connection', function onConnection(socket) {
    new Connection(this, socket);
    patrol(this);
  });
}

// Node looks for slow requests at an interval. Here its timer runs only while there are connections, which keeps the trace clear.
function patrol(server) {
  const state = server[own];
  const interval = state.options.connectionsCheckingInterval ?? 30000;
  if (state.patrol || !server.listening || state.connections.size === 0) return;
  state.patrol = timers.setTimeout(function checkConnections() {
    state.patrol = null;
    for (const connection of state.connections) connection.expire();
    patrol(server);
  }, interval - (Math.floor(now() - state.since) % interval)).unref();
}

inherit(Server, net.Server, {
  [labels](handle) {
    handle.Via = 'http.request';
    handle.Leads(this.listeners('request')[0]);
  },
  close(callback) {
    this.closeIdleConnections();
    timers.clearTimeout(this[own].patrol);
    this[own].patrol = null;
    return net.Server.prototype.close.call(this, callback);
  },
  closeAllConnections() {
    for (const connection of this[own].connections) connection.destroy();
  },
  closeIdleConnections() {
    for (const connection of this[own].connections) if (connection.idle) connection.destroy();
  },
  setTimeout(delay, callback) {
    this.timeout = delay;
    return callback ? this.on('timeout', callback) : this;
  },
});

module.exports = { Server, ServerResponse };
