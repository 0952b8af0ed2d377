// https://nodejs.org/api/crypto.html
const { Buffer } = library('buffer');
const { checkedBytes } = library('internal/checks');
const { digests, digestNamed } = library('internal/crypto/digests');
const random = library('internal/crypto/random');

const streams = () => library('internal/crypto/streams');
const createHash = (algorithm) => new (streams().Hash)(algorithm);

function timingSafeEqual(...given) {
  const [a, b] = ['buf1', 'buf2'].map((name, i) => {
    if (typeof given[i] === 'string') throw library('internal').invalid(name, 'an instance of ArrayBuffer, Buffer, TypedArray, or DataView', given[i]);
    return checkedBytes(given[i], name);
  });
  if (a.length !== b.length) throw binding.error('RangeError', 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  return a.equals(b);
}

const subtle = {
  async digest(algorithm, data) {
    const { name, perByte } = digestNamed(algorithm.name ?? algorithm, () => new DOMException('Unrecognized algorithm name', 'NotSupportedError'));
    const bytes = Buffer.from(checkedBytes(data, 'data'));
    const { hash, sum } = binding.natives.Crypto();
    const state = hash(name);
    state.Write(bytes);
    return await new Promise((resolve) => library('internal/pool').compute('subtle.digest', resolve, bytes.length * perByte, () => resolve(sum(state))));
  },
};
for (const name of ['decrypt', 'deriveBits', 'deriveKey', 'encrypt', 'exportKey', 'generateKey', 'importKey', 'sign', 'unwrapKey', 'verify', 'wrapKey']) {
  subtle[name] = async () => binding.missing(`crypto.subtle.${name}`);
}

module.exports = {
  ...random,
  ...library('internal/crypto/keys'),
  createHash,
  createHmac: (...args) => new (streams().Hmac)(...args),
  createCipheriv: (...args) => new (streams().Cipher)(true, ...args),
  createDecipheriv: (...args) => new (streams().Cipher)(false, ...args),
  hash: (algorithm, data, output) => createHash(algorithm).update(data).digest((typeof output === 'string' ? output : output?.outputEncoding) ?? 'hex'),
  getHashes: () => [...digests.keys()].sort(),
  getCiphers: () => [128, 192, 256].flatMap((bits) => ['cbc', 'ctr', 'gcm'].map((mode) => `aes-${bits}-${mode}`)),
  timingSafeEqual,
  subtle,
  webcrypto: { subtle, getRandomValues: random.getRandomValues, randomUUID: random.randomUUID, [Symbol.toStringTag]: 'Crypto' },
  get Hash() {
    return streams().Hash;
  },
  get Hmac() {
    return streams().Hmac;
  },
};
