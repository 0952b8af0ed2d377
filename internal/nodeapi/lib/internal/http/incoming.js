// https://nodejs.org/api/http.html#class-httpincomingmessage
const { Buffer } = library('buffer');
const { inherit, outlet } = library('internal/stream/base');
const { finished } = library('internal/stream/finished');
const Readable = library('internal/stream/readable');
const nextTick = binding.natives.Ticker();
const natives = binding.natives.HTTP();

// Of these, only the first counts. The repeats of any other header are joined.
const single = new Set(`age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/));

function distinct(fields) {
  const lists = Object.create(null);
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i].toLowerCase();
    lists[name] ??= [];
    lists[name].push(fields[i + 1]);
  }
  return lists;
}

const joined = (fields) => Object.fromEntries(Object.entries(distinct(fields)).map(([name, values]) => {
  if (name === 'set-cookie') return [name, values];
  return [name, single.has(name) ? values[0] : values.join(name === 'cookie' ? '; ' : ', ')];
}));

const connectionReset = (message) => binding.error('Error', 'ECONNRESET', message);

function IncomingMessage(socket) {
  Readable.call(this, { highWaterMark: socket?.readableHighWaterMark });
  this[outlet].supplier.patient = true; // nothing is read ahead until the script shows that it wants the body
  Object.assign(this, {
    socket, httpVersionMajor: null, httpVersionMinor: null, httpVersion: null, complete: false, rawHeaders: [], headers: {}, rawTrailers: [], trailers: {},
    aborted: false, upgrade: null, url: '', method: null, statusCode: null, statusMessage: null,
  });
}

inherit(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get headersDistinct() {
    return distinct(this.rawHeaders);
  },
  get trailersDistinct() {
    return distinct(this.rawTrailers);
  },
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  },
  _read() {
    if (this.socket?.readable) this.socket.resume();
  },
  _destroy(error, done) {
    // An error that nobody listens for is dropped, since a client can hang up at any time.
    const report = (outcome) => nextTick(() => done(this.listenerCount('error') > 0 ? outcome : null));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (!this.aborted || !this.socket || this.socket.destroyed) return report(error);
    this.socket.destroy(error);
    const stop = finished(this.socket, (outcome) => {
      stop();
      report(outcome?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? error : outcome ?? error);
    });
  },
});

const unwanted = new WeakSet();

// Throws away the rest of a message's body.
function discard(message) {
  if (!message || unwanted.has(message)) return;
  unwanted.add(message);
  message.removeAllListeners('data').resume();
}

const isUnread = (message) => message[outlet].supplier.patient;

// A Reader turns a socket's bytes into messages. It tells its owner through onMessage and onFault.
class Reader {
  message = null;
  stopped = false;
  #Message;

  constructor(socket, owner, { responses = false, maxHeaderSize = 0, Message = IncomingMessage }) {
    this.socket = socket;
    this.owner = owner;
    this.parser = natives.parser(responses, maxHeaderSize);
    this.#Message = Message;
  }

  // Goes on until it has passed on a piece of a body. Reports whether it got that far, in which case there may be more.
  step() {
    while (!this.stopped) {
      const { head, data, trailers, fault } = this.parser.Part() ?? {};
      if (head) this.#begin(head);
      else if (trailers) this.#end([...trailers]);
      else if (fault) this.#fail(fault);
      else if (!data) break;
      else {
        if (!unwanted.has(this.message) && !this.message.push(Buffer.from(data))) this.socket.pause();
        return true;
      }
    }
    return false;
  }

  #begin(head) {
    const rawHeaders = [...head.Fields];
    const [httpVersionMajor, httpVersionMinor] = head.Version.split('.').map(Number);
    this.message = Object.assign(
      new this.#Message(this.socket),
      { httpVersion: head.Version, httpVersionMajor, httpVersionMinor, rawHeaders, headers: joined(rawHeaders), upgrade: head.Upgrades() },
      head.Method ? { method: head.Method, url: head.Target } : { statusCode: head.Status, statusMessage: head.Reason },
    );
    this.owner.onMessage(this.message, head.KeepsAlive());
  }

  #end(rawTrailers) {
    Object.assign(this.message, { complete: true, rawTrailers, trailers: joined(rawTrailers) });
    this.message.push(null);
    if (this.socket.readable) this.socket.resume();
  }

  #fail(code) {
    const reason = { HPE_INVALID_METHOD: 'Invalid method encountered', HPE_INVALID_CONSTANT: 'Expected HTTP/, RTSP/ or ICE/' }[code] ??
      code.slice(4).toLowerCase().replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
    this.owner.onFault(Object.assign(binding.error('Error', code, `Parse Error: ${reason}`), { reason }));
  }

  // The peer will send no more. That ends a body which has no length, and reports whether it cut a message short.
  finish() {
    if (this.stopped || this.parser.Idle()) return false;
    if (!this.parser.EndsWithClose()) return true;
    this.stopped = true;
    this.#end([]);
    return false;
  }

  // Stops, and returns the bytes that follow the last head.
  leave() {
    this.stopped = this.message.complete = true;
    this.message.push(null);
    return Buffer.from([...this.parser.Rest()]);
  }
}

module.exports = { IncomingMessage, Reader, connectionReset, discard, isUnread };
