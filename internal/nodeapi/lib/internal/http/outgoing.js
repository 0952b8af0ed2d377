// https://nodejs.org/api/http.html#class-httpoutgoingmessage
const { Buffer } = library('buffer');
const { invalid } = library('internal');
const { Stream, inherit, fault, nullChunk, defaultMarks } = library('internal/stream/base');
const nextTick = binding.natives.Ticker();

const out = Symbol('outgoing');
// The sockets whose request has had an error, and so emits no finish.
const failedSockets = new WeakSet();
const isToken = (text) => typeof text === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(text);
const hasBadCharacter = (text) => /[^\t\x20-\x7e\x80-\xff]/.test(text);
const headersSent = (verb) => binding.error('Error', 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);

function validateHeaderName(name, label = 'Header name') {
  if (!isToken(name)) throw binding.error('TypeError', 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

function validateHeaderValue(name, value) {
  if (value === undefined) throw binding.error('TypeError', 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  if (hasBadCharacter(value)) throw binding.error('TypeError', 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
}

// Headers may be given as an object, as pairs, or as one list of names and values in turn.
function pairsOf(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  return Array.isArray(headers[0]) ? headers : headers.flatMap((name, i) => (i % 2 ? [] : [[name, headers[i + 1]]]));
}

function fieldLines(pairs) {
  return pairs.map(([name, value]) => {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const values = /^cookie$/i.test(name) ? [[value].flat().join('; ')] : [value].flat();
    return values.map((each) => `${name}: ${each}\r\n`).join('');
  }).join('');
}

function keyOf(name) {
  if (typeof name !== 'string') throw invalid('name', 'of type string', name);
  return name.toLowerCase();
}

// An Outbox is a message's private side. It frames the body, and keeps what is written until the message has a socket.
class Outbox {
  headers = new Map(); // from the name in lower case to [name, value]
  removed = new Set();
  trailers = '';
  hasBody = true;
  length = null; // of the body, if end was given all of it
  closesAfter = false;
  needDrain = false;
  corked = 0;
  closed = false;
  errored = null;
  keepAliveHint = '';
  waiting = [];
  waitingLength = 0;
  #headSent = false;
  #gathered = []; // the writes of the next chunk, as [bytes, callback]
  #gatheredLength = 0;
  #ignored = 0; // writes since one returned false
  #gauge = null;

  constructor(message) {
    this.message = message;
  }

  get socket() {
    const { socket } = this.message;
    return socket?._httpMessage === this.message ? socket : null;
  }

  // Fixes the head, with the headers that HTTP needs and the script has not given.
  seal(firstLine, pairs = [...this.headers.values()]) {
    const { message, removed } = this;
    const given = new Map(pairs.map(([name, value]) => [String(name).toLowerCase(), String(value)]));
    const lacks = (name) => !given.has(name) && !removed.has(name);
    let head = `${firstLine}\r\n${fieldLines(pairs)}`;
    if (message.sendDate && lacks('date')) head += `Date: ${new Date().toUTCString()}\r\n`;
    message.chunkedEncoding = /\bchunked\b/i.test(given.get('transfer-encoding')) && this.hasBody;
    if (given.has('connection')) {
      message.shouldKeepAlive = !/\bclose\b/i.test(given.get('connection'));
    } else if (!removed.has('connection')) {
      message.shouldKeepAlive &&= given.has('content-length') || message.useChunkedEncodingByDefault || !!message.agent;
      head += `Connection: ${message.shouldKeepAlive ? 'keep-alive' : 'close'}\r\n`;
      if (message.shouldKeepAlive && this.keepAliveHint && lacks('keep-alive')) head += `Keep-Alive: ${this.keepAliveHint}\r\n`;
    }
    this.closesAfter = !message.shouldKeepAlive;
    if (this.hasBody && !given.has('content-length') && !given.has('transfer-encoding')) {
      const free = message.useChunkedEncodingByDefault;
      if (free && this.length !== null && lacks('content-length') && !given.has('trailer')) head += `Content-Length: ${this.length}\r\n`;
      else if (free && lacks('transfer-encoding')) {
        head += 'Transfer-Encoding: chunked\r\n';
        message.chunkedEncoding = true;
      } else this.closesAfter = true;
    }
    message._header = `${head}\r\n`;
    if (given.has('expect')) this.send([]);
  }

  // Sends pieces as one write, after the head if that has not gone. A piece is a Buffer, or text in Latin-1.
  send(pieces, callback) {
    const all = this.#headSent ? pieces : [this.message._header, ...pieces];
    this.#headSent = true;
    return this.sendRaw(Buffer.concat(all.map((piece) => (typeof piece === 'string' ? Buffer.from(piece, 'latin1') : piece))), callback);
  }

  sendRaw(bytes, callback) {
    if (this.message.socket?.destroyed) return false;
    if (this.socket?.writable && this.waiting.length === 0) return this.socket.write(bytes, callback);
    this.waiting.push([bytes, callback]);
    this.waitingLength += bytes.length;
    return this.waitingLength < this.message.writableHighWaterMark;
  }

  write(chunk, encoding, callback, isLast) {
    const { message } = this;
    if (chunk === null) throw nullChunk();
    if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) throw invalid('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
    if (message.finished || message.destroyed) {
      this.refuse(message.finished ? fault('ERR_STREAM_WRITE_AFTER_END') : fault('ERR_STREAM_DESTROYED', 'write'), callback);
      return false;
    }
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;
    if (!message._header) {
      if (isLast) this.length = bytes.length;
      message._implicitHeader();
    }
    if (!this.hasBody) {
      if (callback) nextTick(callback);
      return true;
    }
    // The writes of one callback leave together in the next tick, as one chunk.
    const { socket } = message;
    if (!isLast && socket && !socket.writableCorked) {
      socket.cork();
      nextTick(() => {
        if (this.corked === 0) this.sendChunk();
        socket.uncork();
      });
    }
    if (!message.chunkedEncoding) return this.send([bytes], callback);
    this.#gathered.push([bytes, callback]);
    this.#gatheredLength += bytes.length;
    if (!socket?.writableCorked) return this.sendChunk();
    this.#ignored = this.needDrain ? this.#ignored + 1 : 0;
    if (!isLast) this.#show(false);
    return this.heldLength + socket.writableLength < message.writableHighWaterMark;
  }

  get heldLength() {
    return this.waitingLength + this.#gatheredLength;
  }

  #show(gone) {
    this.#gauge ??= binding.natives.Gauge(this.message.constructor.name, 'writable', false);
    this.#gauge(this.#gatheredLength, this.message.writableHighWaterMark, this.#gatheredLength > 0 ? this.#ignored : 0, gone);
  }

  sendChunk() {
    const writes = this.#gathered.splice(0);
    const size = this.#gatheredLength;
    const callbacks = writes.map(([, callback]) => callback).filter(Boolean);
    if (writes.length === 0) return true;
    this.#gatheredLength = 0;
    if (this.#gauge) this.#show(false);
    return this.send(size > 0 ? [`${size.toString(16)}\r\n`, ...writes.map(([bytes]) => bytes), '\r\n'] : [], (error) => {
      for (const callback of callbacks) callback(error);
      if (!error && this.message.writableLength === 0) this.drained();
    });
  }

  refuse(error, callback) {
    const emits = !this.message.destroyed;
    nextTick(() => {
      callback?.(error);
      if (emits && !this.closed) this.message.emit('error', error);
    });
  }

  // Sends what has waited for a socket.
  flush() {
    const { socket, message } = this;
    if (!socket?.writable) return;
    for (let i = 0; i < this.corked; i++) socket.cork();
    socket.cork();
    const roomy = this.waiting.splice(0).map(([bytes, callback]) => socket.write(bytes, callback)).at(-1);
    socket.uncork();
    this.waitingLength = 0;
    if (message.finished) message.emit('prefinish');
    else if (roomy) this.drained();
  }

  drained() {
    if (!this.needDrain || this.message.finished) return;
    this.needDrain = false;
    this.message.emit('drain');
  }

  close() {
    if (this.closed) return;
    this.closed = this.message.destroyed = true;
    if (this.#gauge) this.#show(true);
    this.message.emit('close');
  }
}

function OutgoingMessage() {
  Stream.call(this);
  Object.defineProperty(this, out, { value: new Outbox(this) });
  Object.assign(this, {
    writable: true, destroyed: false, finished: false, socket: null, _header: null,
    sendDate: false, shouldKeepAlive: true, chunkedEncoding: false, useChunkedEncodingByDefault: true,
  });
}

inherit(OutgoingMessage, Stream, {
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    fieldLines([[name, value]]); // which checks them
    this[out].headers.set(keyOf(name), [name, value]);
    return this;
  },
  setHeaders(headers) {
    if (typeof headers?.get !== 'function') throw invalid('headers', 'an instance of Headers or Map', headers);
    for (const [name, value] of headers) this.setHeader(name, name === 'set-cookie' ? headers.getSetCookie?.() ?? value : value);
    return this;
  },
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    const [known = name, old] = this[out].headers.get(keyOf(name)) ?? [];
    return this.setHeader(known, old === undefined ? value : [old, value].flat());
  },
  getHeader(name) {
    return this[out].headers.get(keyOf(name))?.[1];
  },
  hasHeader(name) {
    return this[out].headers.has(keyOf(name));
  },
  removeHeader(name) {
    if (this._header) throw headersSent('remove');
    this[out].headers.delete(keyOf(name));
    this[out].removed.add(keyOf(name));
  },
  getHeaderNames() {
    return [...this[out].headers.keys()];
  },
  getRawHeaderNames() {
    return [...this[out].headers.values()].map(([name]) => name);
  },
  getHeaders() {
    return Object.setPrototypeOf(Object.fromEntries([...this[out].headers].map(([key, [, value]]) => [key, value])), null);
  },
  addTrailers(headers) {
    this[out].trailers = fieldLines(pairsOf(headers));
  },
  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this[out].send([]);
  },
  _implicitHeader() {
    throw fault('ERR_METHOD_NOT_IMPLEMENTED', '_implicitHeader()');
  },
  write(chunk, encoding, callback) {
    const roomy = typeof encoding === 'function' ? this[out].write(chunk, undefined, encoding) : this[out].write(chunk, encoding, callback);
    this[out].needDrain ||= !roomy;
    return roomy;
  },
  end(...args) {
    const callback = args.find((argument) => typeof argument === 'function');
    const [chunk, encoding] = args.filter((argument) => argument !== callback || !callback);
    const box = this[out];
    if (this.finished) {
      if (chunk) box.refuse(fault('ERR_STREAM_WRITE_AFTER_END'), callback);
      else if (callback && this.writableFinished) callback(fault('ERR_STREAM_ALREADY_FINISHED', 'end'));
      else if (callback) this.on('finish', callback);
      return this;
    }
    this.socket?.cork();
    try {
      if (chunk) box.write(chunk, encoding, undefined, true);
      if (!this._header) {
        box.length = 0;
        this._implicitHeader();
      }
      if (callback) this.once('finish', callback);
      box.sendChunk();
      box.send(this.chunkedEncoding ? [`0\r\n${box.trailers}\r\n`] : [], () => failedSockets.has(this.socket) || this.emit('finish'));
    } finally {
      for (box.corked = 0; this.socket?.writableCorked > 0; ) this.socket.uncork();
    }
    this.finished = true;
    if (box.socket && box.waiting.length === 0) this.emit('prefinish');
    return this;
  },
  cork() {
    this[out].corked++;
    this.socket?.cork();
  },
  uncork() {
    this[out].corked = Math.max(0, this[out].corked - 1);
    if (this[out].corked === 0) this[out].sendChunk();
    this.socket?.uncork();
  },
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[out].errored = error ?? null;
    if (this.socket) this.socket.destroy(error);
    else this.once('socket', (socket) => socket.destroy(error));
    return this;
  },
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once('socket', (socket) => socket.setTimeout(delay));
    return this;
  },
  pipe() {
    this.emit('error', fault('ERR_STREAM_CANNOT_PIPE'));
  },
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
});

for (const [name, read] of Object.entries({
  headersSent: (message) => !!message._header,
  closed: (message) => message[out].closed,
  errored: (message) => message[out].errored,
  writableCorked: (message) => message[out].corked,
  writableEnded: (message) => message.finished,
  writableFinished: (message) => message.finished && message.writableLength === 0,
  writableHighWaterMark: (message) => message.socket?.writableHighWaterMark ?? defaultMarks.bytes,
  writableLength: (message) => message[out].heldLength + (message.socket?.writableLength ?? 0),
  writableNeedDrain: (message) => message[out].needDrain && !message.destroyed && !message.finished,
  writableObjectMode: () => false,
})) {
  Object.defineProperty(OutgoingMessage.prototype, name, {
    configurable: true,
    get() {
      return this[out] && read(this);
    },
  });
}

module.exports = { OutgoingMessage, out, failedSockets, isToken, hasBadCharacter, headersSent, pairsOf, fieldLines, validateHeaderName, validateHeaderValue };
