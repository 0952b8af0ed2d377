// https://nodejs.org/api/zlib.html
const { Buffer } = library('buffer');
const { Transform } = library('internal/stream/duplex');
const { checkedBytes, checkedInteger, outOfRange } = library('internal/checks');
const { compute, spend } = library('internal/pool');
const natives = binding.natives.Zlib();

const numbered = (names, first) => Object.fromEntries(names.split(' ').map((name, i) => [`Z_${name}`, first + i]));
const statuses = numbered('VERSION_ERROR BUF_ERROR MEM_ERROR DATA_ERROR STREAM_ERROR ERRNO OK STREAM_END NEED_DICT', -6);
const constants = {
  ...numbered('NO_FLUSH PARTIAL_FLUSH SYNC_FLUSH FULL_FLUSH FINISH BLOCK', 0),
  ...statuses,
  ...numbered('DEFAULT_COMPRESSION NO_COMPRESSION BEST_SPEED', -1),
  ...numbered('DEFAULT_STRATEGY FILTERED HUFFMAN_ONLY RLE FIXED', 0),
  Z_BEST_COMPRESSION: 9, Z_MIN_LEVEL: -1, Z_MAX_LEVEL: 9, Z_DEFAULT_LEVEL: -1, Z_MIN_CHUNK: 64, Z_MAX_CHUNK: Infinity, Z_DEFAULT_CHUNK: 16384,
  Z_MIN_WINDOWBITS: 8, Z_MAX_WINDOWBITS: 15, Z_DEFAULT_WINDOWBITS: 15, Z_MIN_MEMLEVEL: 1, Z_MAX_MEMLEVEL: 9, Z_DEFAULT_MEMLEVEL: 8,
};

const inputOf = (value) => checkedBytes(value, 'buffer', 'utf8', 'Buffer, TypedArray, DataView, or ArrayBuffer');
const tooLarge = (most) => binding.error('RangeError', 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${most} bytes`);

function dataError(message) {
  const code = { 'unexpected end of file': 'Z_BUF_ERROR', 'Bad dictionary': 'Z_NEED_DICT' }[message] ?? 'Z_DATA_ERROR';
  return Object.assign(new Error(message), { errno: statuses[code], code });
}

// One compression or decompression, which says what each piece of its output costs.
class Coder {
  #native;
  #deflates;
  #size;
  #lastFlush;

  constructor({ format, deflates }, options) {
    const level = options?.level ?? -1;
    if (level < -1 || level > 9) throw outOfRange('options.level', '>= -1 and <= 9', level);
    this.#native = natives[deflates ? 'deflater' : 'inflater'](format, level, inputOf(options?.dictionary ?? ''));
    this.#deflates = deflates;
    this.#size = checkedInteger(options?.chunkSize ?? constants.Z_DEFAULT_CHUNK, 'options.chunkSize', constants.Z_MIN_CHUNK);
    this.#lastFlush = options?.finishFlush ?? constants.Z_FINISH;
  }

  // With no flush, the input is the last. Go's decompressor keeps data back until it is told so.
  feed(input, flush) {
    this.#native.Feed(input, flush ?? (this.#deflates ? this.#lastFlush : constants.Z_FINISH));
  }

  next() {
    const { Data, Used: used, More: more, Fault } = this.#native.Next(this.#size);
    const data = Buffer.from(Data);
    const error = Fault ? dataError(Fault) : null;
    const forgiven = error?.code === 'Z_BUF_ERROR' && this.#lastFlush !== constants.Z_FINISH;
    // Looking for repeats is slow where there are few.
    const cost = this.#deflates ? 3 * used + Math.min(22 * used, 90 * data.length) : used + data.length;
    return { data, used, more, cost, error: forgiven ? null : error };
  }
}

function codeSync(kind, input, options) {
  const coder = new Coder(kind, options);
  const parts = [];
  coder.feed(inputOf(input));
  for (let more = true, length = 0; more; ) {
    const piece = coder.next();
    spend(10_000 + piece.cost);
    if (piece.error) throw piece.error;
    length += piece.data.length;
    if (length > options?.maxOutputLength) throw tooLarge(options.maxOutputLength);
    parts.push(piece.data);
    more = piece.more;
  }
  return Buffer.concat(parts);
}

const leadsTo = Symbol('the callback of a whole job');

// Each piece of output is a trip to the pool.
class Zlib extends Transform {
  bytesWritten = 0;
  #kind;
  #options;
  #coder;
  #flushes = new WeakMap(); // by the empty chunk that stands for each
  #stalled = null;

  constructor(kind, options) {
    super({ ...options, flush: undefined, encoding: undefined, objectMode: false });
    this.#kind = kind;
    this.#options = options;
    this.reset();
  }

  reset() {
    this.#coder = new Coder(this.#kind, this.#options);
  }

  flush(...args) {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    if (this.writableFinished) return void (callback && binding.nextTick(callback));
    if (this.writableEnded) return void (callback && this.once('end', callback));
    const marker = Buffer.alloc(0);
    this.#flushes.set(marker, args[0] ?? constants.Z_FULL_FLUSH);
    this.write(marker, callback);
  }

  params() {
    binding.missing('the params method of zlib');
  }

  close(callback) {
    if (callback) library('stream').finished(this, callback);
    this.destroy();
  }

  _transform(chunk, _encoding, done) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    this.#coder.feed(chunk, isLast ? undefined : this.#flushes.get(chunk) ?? this.#options?.flush ?? constants.Z_NO_FLUSH);
    this.#trip(done);
  }

  // With a _final of its own, finish does not wait for the last output.
  _final(done) {
    done();
  }

  _flush(done) {
    this.#coder.feed(Buffer.alloc(0));
    this.#trip(done, this[leadsTo]);
  }

  _read(size) {
    const resume = this.#stalled;
    this.#stalled = null;
    if (resume) resume();
    else super._read(size);
  }

  #trip(done, callback) {
    const { data, used, more, cost, error } = this.#coder.next();
    compute(`zlib.${this.#kind.name}`, this[leadsTo] ? callback : done, cost, () => {
      if (error) return void this.destroy(error);
      this.bytesWritten += used;
      const hasRoom = this.destroyed || data.length === 0 || this.push(data);
      if (!more || this.destroyed) done();
      else if (hasRoom) this.#trip(done, callback);
      else this.#stalled = () => this.#trip(done, callback);
    });
  }
}

function codeLater(Class, input, ...rest) {
  const callback = binding.callback(rest.pop());
  const stream = Object.assign(new Class(rest[0]), { [leadsTo]: callback });
  const parts = [];
  let length = 0;
  stream.on('data', (data) => {
    parts.push(data);
    length += data.length;
    if (length > rest[0]?.maxOutputLength) stream.destroy(tooLarge(rest[0].maxOutputLength));
  });
  stream.on('error', callback).on('end', () => callback(null, Buffer.concat(parts))).end(inputOf(input));
}

const zlib = {
  constants,
  codes: { ...statuses, ...Object.fromEntries(Object.entries(statuses).map(([name, number]) => [number, name])) },
  crc32: (data, sum = 0) => natives.crc32(sum, checkedBytes(data, 'data')),
};
for (const [name, value] of Object.entries(constants)) Object.defineProperty(zlib, name, { value });

const formats = { Gzip: 'gzip', Gunzip: 'gzip', Deflate: 'zlib', Inflate: 'zlib', DeflateRaw: 'raw', InflateRaw: 'raw', Unzip: 'either' };
for (const [title, format] of Object.entries(formats)) {
  const kind = { name: title[0].toLowerCase() + title.slice(1), format, deflates: /^(Gzip|Deflate)/.test(title) };
  const Class = class extends Zlib {
    constructor(options) {
      super(kind, options);
    }
  };
  zlib[title] = Object.defineProperty(Class, 'name', { value: title });
  zlib[`create${title}`] = (options) => new Class(options);
  zlib[kind.name] = (input, ...rest) => codeLater(Class, input, ...rest);
  zlib[`${kind.name}Sync`] = (input, options) => codeSync(kind, input, options);
}

module.exports = zlib;
