// https://nodejs.org/api/crypto.html
const { Buffer } = library('buffer');
const natives = binding.natives.Crypto();

class Hash {
  #sum;

  constructor(algorithm, key) {
    this.#sum = key ? natives.hmac(algorithm, key) : natives.hash(algorithm);
    if (!this.#sum) throw new Error('Digest method not supported');
  }

  update(data, encoding) {
    this.#open().Write(Buffer.from(data, encoding));
    return this;
  }

  digest(encoding) {
    const bytes = Buffer.from([...this.#open().Sum([])]);
    this.#sum = null;
    return encoding ? bytes.toString(encoding) : bytes;
  }

  #open() {
    if (!this.#sum) throw binding.error('Error', 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
    return this.#sum;
  }
}

module.exports = {
  createHash: (algorithm) => new Hash(algorithm),
  createHmac: (algorithm, key) => new Hash(algorithm, Buffer.from(key)),
};
