// Deriving keys, which is slow on purpose.
const { Buffer } = library('buffer');
const { checkedBytes, checkedInteger, checkedString } = library('internal/checks');
const { digestNamed } = library('internal/crypto/digests');
const { bothForms } = library('internal/pool');
const natives = binding.natives.Crypto();

const largest = 2 ** 31 - 1;
const perScryptBlock = 360;

// The work is done later, by when the script may have changed its buffers.
const copied = (value, name) => Buffer.from(checkedBytes(value, name));

const derived = (native, length, ...inputs) => () => {
  const key = Buffer.alloc(length);
  native(key, ...inputs);
  return key;
};

function pbkdf2(password, salt, rounds, length, digest) {
  const { name, size, perRound } = digestNamed(checkedString(digest ?? (binding.node10 ? 'sha1' : digest), 'digest'));
  return {
    cost: checkedInteger(rounds, 'iterations', 1, largest) * perRound * Math.ceil(checkedInteger(length, 'keylen', 0, largest) / size),
    result: derived(natives.pbkdf2, length, copied(password, 'password'), copied(salt, 'salt'), name, rounds),
  };
}

function scrypt(password, salt, length, options = {}) {
  const option = (short, long, usual) => checkedInteger(options[short] ?? options[long] ?? 0, short, 0) || usual;
  const [N, r, p] = [option('N', 'cost', 16384), option('r', 'blockSize', 8), option('p', 'parallelization', 1)];
  const refuse = (why) => binding.error('RangeError', 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${why}`);
  if (N < 2 || !Number.isInteger(Math.log2(N)) || r * p >= 2 ** 30) throw refuse('');
  if (128 * r * (N + p + 2) > option('maxmem', 'maxmem', 32 << 20)) throw refuse(': error:030000AC:digital envelope routines::memory limit exceeded');
  return {
    cost: N * r * p * perScryptBlock,
    result: derived(natives.scrypt, checkedInteger(length, 'keylen', 0, largest), copied(password, 'password'), copied(salt, 'salt'), N, r, p),
  };
}

function hkdf(digest, secret, salt, info, length) {
  const { name, size, perRound } = digestNamed(checkedString(digest, 'digest'));
  if (checkedInteger(length, 'length', 0, largest) > 255 * size) throw binding.error('RangeError', 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  const key = derived(natives.hkdf, length, copied(secret, 'ikm'), copied(salt, 'salt'), copied(info, 'info'), name);
  return { cost: perRound * (2 + length / size), result: () => key().buffer };
}

module.exports = { ...bothForms('crypto', 'pbkdf2', pbkdf2), ...bothForms('crypto', 'scrypt', scrypt), ...bothForms('crypto', 'hkdf', hkdf) };
