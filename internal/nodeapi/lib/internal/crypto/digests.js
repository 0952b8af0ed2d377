// Each hash's size in bytes, and the nanoseconds that it takes for a byte and for a round of PBKDF2.
const digests = new Map([
  ['md5', 16, 1.4, 250], ['sha1', 20, 0.6, 160], ['sha224', 28, 0.65, 150], ['sha256', 32, 0.65, 150],
  ['sha384', 48, 1.3, 480], ['sha512', 64, 1.3, 480], ['sha512-224', 28, 1.3, 480], ['sha512-256', 32, 1.3, 480],
  ['sha3-224', 28, 2.4, 890], ['sha3-256', 32, 2.4, 890], ['sha3-384', 48, 3, 890], ['sha3-512', 64, 4.4, 890],
].map(([name, size, perByte, perRound]) => [name, { name, size, perByte, perRound }]));

// Returns the hash of a name, or throws the error that refusal makes.
function digestNamed(given, refusal = () => binding.error('TypeError', 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${given}`)) {
  const name = given.toLowerCase().replace(/^rsa-/, '').replace(/^sha2?-(?=\d)/, 'sha').replace('/', '-');
  if (/^(blake2[bs]\d+|ripemd(160)?|rmd160|shake-?\d+|sm3)$/.test(name)) binding.missing(`crypto's ${name}`);
  if (!digests.has(name)) throw refusal();
  return digests.get(name);
}

module.exports = { digests, digestNamed };
