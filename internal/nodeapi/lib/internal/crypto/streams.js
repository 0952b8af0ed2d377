// Hashes and ciphers, each of which has update and is also a stream.
const { Buffer } = library('buffer');
const { StringDecoder } = library('string_decoder');
const { intake, outlet } = library('internal/stream/base');
const { Transform } = library('internal/stream/duplex');
const { checkedBytes, checkedString } = library('internal/checks');
const { digestNamed } = library('internal/crypto/digests');
const { spend } = library('internal/pool');
const natives = binding.natives.Crypto();

const perCall = 500;
const dataOf = (data, encoding) => checkedBytes(data, 'data', encoding, 'Buffer, TypedArray, or DataView');
const encoded = (bytes, encoding) => (Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes);

// Most are never used as streams, so that part is set up when something first looks for it.
function Dormant() {}
Object.setPrototypeOf(Dormant.prototype, Transform.prototype);
const streamFields = ['_events', intake, outlet];
for (const field of streamFields) {
  Object.defineProperty(Dormant.prototype, field, {
    get() {
      for (const each of streamFields) Object.defineProperty(this, each, { writable: true, configurable: true });
      Transform.call(this);
      return this[field];
    },
  });
}

class Hash extends Dormant {
  #kind;
  #sum;
  #result;

  constructor(algorithm, _options, key) {
    super();
    this.#kind = digestNamed(checkedString(algorithm, 'algorithm'), key ? undefined : () => new Error('Digest method not supported'));
    this.#sum = key ? natives.hmac(this.#kind.name, key) : natives.hash(this.#kind.name);
  }

  #open() {
    if (this.#result) throw binding.error('Error', 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
    return this.#sum;
  }

  update(data, encoding) {
    spend(perCall + this.#open().Write(dataOf(data, encoding)) * this.#kind.perByte);
    return this;
  }

  digest(encoding) {
    spend(perCall);
    this.#result = Buffer.from(natives.sum(this.#open()));
    return encoded(this.#result, encoding);
  }

  copy() {
    const twin = new Hash(this.#kind.name);
    twin.#sum = this.#open().Clone();
    return twin;
  }

  _transform(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  // A stream's end leaves digest to be called.
  _flush(done) {
    done(null, Buffer.from(natives.sum(this.#sum)));
  }
}

class Hmac extends Hash {
  constructor(algorithm, key, options) {
    super(algorithm, options, checkedBytes(key, 'key', options?.encoding));
  }
}

const blockSize = 16;
const failure = (code, number, reason) => Object.assign(binding.error('Error', code, `error:${number}:Provider routines::${reason}`), { reason });

class Cipher extends Dormant {
  #aes;
  #mode;
  #encrypts;
  #pads = true;
  #rest = Buffer.alloc(0); // of a block
  #plain = []; // for GCM's tag
  #extra = [];
  #tag;
  #tagLength;
  #decoder;
  #over = false;

  constructor(encrypts, algorithm, givenKey, givenIV, options) {
    super();
    const [, bits, mode = 'cbc'] = /^aes-?(128|192|256)(?:-(\w+))?$/.exec(checkedString(algorithm, 'cipher').toLowerCase()) ?? [];
    if (bits ? !['cbc', 'ctr', 'gcm'].includes(mode) : /^(chacha|des|aria|camellia|sm4)/i.test(algorithm)) binding.missing(`crypto's ${algorithm}`);
    if (!bits) throw binding.error('Error', 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
    const [key, iv] = [checkedBytes(givenKey, 'key'), checkedBytes(givenIV === null ? '' : givenIV, 'iv')];
    if (mode === 'gcm' ? iv.length === 0 : iv.length !== blockSize) throw binding.error('TypeError', 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    if (key.length !== bits / 8) throw binding.error('RangeError', 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    this.#aes = natives.aes(mode, key, iv, encrypts);
    this.#mode = mode;
    this.#encrypts = encrypts;
    this.#tagLength = options?.authTagLength ?? blockSize;
  }

  #crypt(input) {
    const output = Buffer.alloc(input.length);
    spend(perCall + input.length);
    this.#aes.Crypt(output, input);
    if (this.#mode === 'gcm') this.#plain.push(Buffer.from(this.#encrypts ? input : output));
    return output;
  }

  #give(bytes, encoding) {
    if (!Buffer.isEncoding(encoding)) return bytes;
    this.#decoder ??= new StringDecoder(encoding);
    return this.#over ? this.#decoder.end(bytes) : this.#decoder.write(bytes);
  }

  update(data, inputEncoding, outputEncoding) {
    if (this.#over) throw new Error('Trying to add data in unsupported state');
    const bytes = Buffer.concat([this.#rest, dataOf(data, inputEncoding)]);
    // A last whole block may be the padding.
    const kept = this.#mode === 'cbc' ? bytes.length % blockSize || (this.#pads && !this.#encrypts ? Math.min(blockSize, bytes.length) : 0) : 0;
    this.#rest = bytes.subarray(bytes.length - kept);
    return this.#give(this.#crypt(bytes.subarray(0, bytes.length - kept)), outputEncoding);
  }

  final(outputEncoding) {
    if (this.#over) throw binding.error('Error', 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.#over = true;
    if (this.#mode === 'gcm') this.#authenticate();
    return this.#give(this.#mode === 'cbc' ? this.#lastBlock() : this.#rest, outputEncoding);
  }

  #lastBlock() {
    const short = blockSize - this.#rest.length;
    if (this.#pads && this.#encrypts) return this.#crypt(Buffer.concat([this.#rest, Buffer.alloc(short, short)]));
    if (short !== (this.#pads ? 0 : blockSize)) throw failure('ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH', '1C80006B', 'wrong final block length');
    const block = this.#crypt(this.#rest);
    if (!this.#pads) return block;
    const padding = block.at(-1);
    if (padding === 0 || padding > blockSize || block.subarray(-padding).some((byte) => byte !== padding)) throw failure('ERR_OSSL_BAD_DECRYPT', '1C800064', 'bad decrypt');
    return block.subarray(0, -padding);
  }

  #authenticate() {
    const tag = Buffer.alloc(this.#tag?.length ?? this.#tagLength);
    this.#aes.Tag(tag, Buffer.concat(this.#plain), Buffer.concat(this.#extra));
    if (this.#encrypts) this.#tag = tag;
    else if (!this.#tag?.equals(tag)) throw new Error('Unsupported state or unable to authenticate data');
  }

  getAuthTag() {
    if (!this.#tag) throw binding.error('Error', 'ERR_CRYPTO_INVALID_STATE', 'Invalid state for operation getAuthTag');
    return this.#tag;
  }

  setAuthTag(tag, encoding) {
    const bytes = Buffer.from(checkedBytes(tag, 'buffer', encoding));
    if (![4, 8, 12, 13, 14, 15, 16].includes(bytes.length)) throw binding.error('TypeError', 'ERR_CRYPTO_INVALID_AUTH_TAG', `Invalid authentication tag length: ${bytes.length}`);
    this.#tag = bytes;
    return this;
  }

  setAAD(data, options) {
    this.#extra.push(Buffer.from(checkedBytes(data, 'aadbuf', options?.encoding)));
    return this;
  }

  setAutoPadding(pads) {
    this.#pads = !!pads;
    return this;
  }

  _transform(chunk, encoding, done) {
    done(null, this.update(chunk, encoding));
  }

  _flush(done) {
    try {
      this.push(this.final());
    } catch (error) {
      return done(error);
    }
    done();
  }
}

module.exports = { Hash, Hmac, Cipher };
