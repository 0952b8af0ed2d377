// https://nodejs.org/api/http.html#class-httpclientrequest
const { Buffer } = library('buffer');
const { abortError } = library('internal');
const { connect, dialer, line } = library('internal/net/socket');
const { isLoopback } = library('internal/net/address');
const { inherit, listen } = library('internal/stream/base');
const { Reader, connectionReset, discard } = library('internal/http/incoming');
const { OutgoingMessage, out, failedSockets, headersSent, pairsOf, validateHeaderName } = library('internal/http/outgoing');
const { carry } = library('internal/context');
const nextTick = binding.natives.Ticker();
const natives = binding.natives.HTTP();
const wires = binding.natives.Net();

// An option that names the API behind a request, for the log and the trace.
const via = Symbol('via');
// Another, by which https names its own global agent.
const usualAgent = Symbol('usual agent');
// A request's nextTick, in the context that it was made in. Its socket may come from another request's.
const soon = Symbol('soon');

// An Exchange is one request's use of a socket.
class Exchange {
  #request;
  #socket;
  #reader;
  #stopListening;

  constructor(request, socket) {
    this.#request = request;
    this.#socket = socket;
    this.#reader = new Reader(socket, this, { responses: true, maxHeaderSize: request.maxHeaderSize });
    request.socket = socket;
    socket._httpMessage = request;
    this.#stopListening = listen([
      [socket, 'error', (error) => this.#fail(error)],
      [socket, 'data', carry(this.#onResponseData)],
      [socket, 'end', () => this.#onEnd()],
      [socket, 'close', () => this.#onClose()],
      [socket, 'drain', () => request[out].drained()],
      [socket, 'timeout', () => this.#onTimeout()],
    ]);
    socket[line]?.handle?.Leads(request.listeners('response')[0]);
    request.emit('socket', socket);
    request[out].flush();
  }

  #onResponseData = (bytes) => {
    this.#reader.parser.Feed(bytes);
    while (this.#reader.step());
  };

  #onTimeout() {
    this.#request.emit('timeout');
    this.#request.res?.emit('timeout');
  }

  #fail(error) {
    failedSockets.add(this.#socket);
    this.#request.emit('error', error);
  }

  onFault(error) {
    this.#socket.destroy();
    this.#fail(error);
  }

  onMessage(response, keepsAlive) {
    const request = this.#request;
    const { statusCode } = response;
    if (request.res) return void this.#socket.destroy(); // a second answer to one request
    if (response.upgrade || request.method === 'CONNECT') return this.#leave(response);
    if (statusCode < 200) {
      if (statusCode === 100) request.emit('continue');
      const { statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
      return void request.emit('information', { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders });
    }
    if (request.method === 'HEAD') this.#reader.parser.SkipBody();
    request.shouldKeepAlive &&= keepsAlive && !this.#reader.parser.EndsWithClose();
    request.res = response;
    response.req = request;
    response.on('end', () => this.#onResponseEnd());
    request.on('finish', () => response.readableEnded && request.shouldKeepAlive && !request.destroyed && this.#free());
    if (request.aborted || !request.emit('response', response)) discard(response);
  }

  #leave(response) {
    const request = this.#request;
    const socket = this.#socket;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    const rest = this.#reader.leave();
    request.res = response;
    if (request.listenerCount(event) === 0) return void socket.destroy();
    this.#stopListening();
    socket.emit('agentRemove');
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    request[out].close();
  }

  #onResponseEnd() {
    const request = this.#request;
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.#free();
    } else if (this.#socket.writable) {
      this.#socket[this.#socket.destroySoon ? 'destroySoon' : 'end']();
    }
  }

  #free() {
    const request = this.#request;
    this.#stopListening();
    request.destroyed = true;
    request.res.socket = null;
    nextTick(() => {
      request[out].close();
      this.#socket.emit('free');
    });
  }

  #hungUp() {
    if (!this.#request.res && !failedSockets.has(this.#socket)) this.#fail(connectionReset('socket hang up'));
  }

  #onEnd() {
    this.#hungUp();
    this.#reader.finish();
    this.#socket.destroy();
  }

  #onClose() {
    const { res } = this.#request;
    this.#request.destroyed = true;
    if (res?.readable && !res.complete) res.destroy(connectionReset('aborted'));
    this.#hungUp();
    this.#request[out].close();
  }
}

function readArguments(args) {
  const callback = args.find((argument) => typeof argument === 'function');
  const options = {};
  for (const argument of args) {
    if (typeof argument === 'string' || argument instanceof URL) Object.assign(options, library('url').urlToHttpOptions(new URL(argument)));
    else if (typeof argument === 'object') Object.assign(options, argument);
  }
  return { options, callback };
}

function chooseAgent(options) {
  const usual = options[usualAgent] ?? library('http').globalAgent;
  if (options.agent === false) return new usual.constructor();
  return options.agent ?? (options.createConnection ? undefined : usual);
}

// The script's own server comes first, and then a route. Nothing else can be reached.
function chooseDialer(request, options, authority) {
  const url = `${request.protocol}//${authority}${request.path}`;
  const api = options[via] ?? `${request.protocol.slice(0, -1)}.request`;
  const local = !!options.socketPath || isLoopback(request.host);
  const secure = request.protocol === 'https:';
  if (options.socketPath || (local && !secure && wires.listens(String(options.port)))) return undefined;
  if (natives.isRouted(request.method, url)) return () => natives.dialRoute(api === 'fetch' ? api : 'http.response', authority, url);
  if (!local) natives.unreachable(api, url);
  return secure ? () => false : undefined;
}

function obey(request, signal) {
  const onAbort = () => request.destroy(abortError(signal));
  if (signal.aborted) return onAbort();
  signal.addEventListener('abort', onAbort);
  request.once('close', () => signal.removeEventListener('abort', onAbort));
}

function ClientRequest(...args) {
  OutgoingMessage.call(this);
  this[soon] = carry(nextTick);
  const { options, callback } = readArguments(args);
  const agent = chooseAgent(options);
  const expected = agent?.protocol ?? options[usualAgent]?.protocol ?? 'http:';
  const protocol = options.protocol ?? options[usualAgent]?.protocol ?? 'http:';
  if (protocol !== expected) throw binding.error('TypeError', 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${expected}"`);
  if (/[^\x21-\xff]/.test(options.path ?? '')) throw binding.error('TypeError', 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
  if (options.method) validateHeaderName(options.method, 'Method');
  const usualPort = options.defaultPort ?? agent?.defaultPort ?? 80;
  const method = options.method?.toUpperCase() || 'GET';
  options.host = options.hostname || options.host || 'localhost';
  options.port ||= usualPort;
  Object.assign(this, {
    agent, method, protocol, host: options.host, path: options.path || '/', res: null, aborted: false, reusedSocket: false,
    timeout: options.timeout, maxHeaderSize: options.maxHeaderSize,
    useChunkedEncodingByDefault: !['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'].includes(method),
    shouldKeepAlive: !!agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)),
  });
  if (callback) this.once('response', callback);
  if (options.signal) obey(this, options.signal);

  const authority = (this.host.includes(':') && this.host[0] !== '[' ? `[${this.host}]` : this.host) + (Number(options.port) === usualPort ? '' : `:${options.port}`);
  for (const [name, value] of pairsOf(options.headers)) this[Array.isArray(options.headers) ? 'appendHeader' : 'setHeader'](name, value);
  if (options.setHost !== false && !this.hasHeader('host')) this.setHeader('Host', authority);
  if (options.auth && !this.hasHeader('authorization')) this.setHeader('Authorization', `Basic ${Buffer.from(options.auth).toString('base64')}`);
  if (this.hasHeader('expect')) this._implicitHeader();

  const target = { ...options, signal: undefined, path: options.socketPath, [dialer]: chooseDialer(this, options, authority) };
  if (agent) return void agent.addRequest(this, target);
  const socket = (options.createConnection ?? connect)(target, (error, made) => (error || made) && this.onSocket(made, error));
  if (socket) this.onSocket(socket);
}

// Calls back once the request has a socket that is connected.
function whenConnected(request, act) {
  const withSocket = (socket) => (socket.connecting ? socket.once('connect', () => act(socket)) : act(socket));
  if (request.socket) withSocket(request.socket);
  else request.on('socket', withSocket);
}

inherit(ClientRequest, OutgoingMessage, {
  _implicitHeader() {
    if (this._header) throw headersSent('render');
    this[out].seal(`${this.method} ${this.path} HTTP/1.1`);
  },
  onSocket(socket, failure) {
    this[soon](() => {
      if (socket && !this.destroyed) return void new Exchange(this, socket);
      const error = failure ?? this.errored ?? (this.aborted ? null : connectionReset('socket hang up'));
      this.destroyed = true;
      if (socket && this.agent && !socket.destroyed) socket.emit('free');
      else socket?.destroy();
      if (error) this.emit('error', error);
      this[out].close();
    });
  },
  abort() {
    if (!this.aborted) nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[out].errored = error ?? null;
    discard(this.res);
    this.socket?.destroy(error);
    return this;
  },
  setTimeout(delay, callback) {
    if (this.res?.readableEnded) return this;
    if (callback) this.once('timeout', callback);
    whenConnected(this, (socket) => socket.setTimeout(delay));
    return this;
  },
  setNoDelay(on) {
    whenConnected(this, (socket) => socket.setNoDelay(on));
  },
  setSocketKeepAlive(on, delay) {
    whenConnected(this, (socket) => socket.setKeepAlive(on, delay));
  },
});

module.exports = { ClientRequest, readArguments, via, usualAgent };
