const zlib = require('node:zlib');
const { promisify } = require('node:util');
const text = Array.from({ length: 9000 }, (_, i) => `line ${i}`).join('\n');
const fromNode = Buffer.from('1f8b08000000000000034b040043beb7e801000000', 'hex');

for (const [pack, unpack] of [['gzip', 'gunzip'], ['deflate', 'inflate'], ['deflateRaw', 'inflateRaw'], ['gzip', 'unzip'], ['deflate', 'unzip']]) {
  const packed = zlib[`${pack}Sync`](text, { level: zlib.constants.Z_BEST_SPEED });
  console.log(pack, unpack, packed.length < text.length / 2, String(zlib[`${unpack}Sync`](packed)) === text, zlib[`${unpack}Sync`](zlib[`${pack}Sync`]('')).length);
}
console.log(zlib.gzipSync('a').subarray(0, 10), String(zlib.gunzipSync(Buffer.concat([fromNode, fromNode, Buffer.alloc(3)]))), zlib.crc32('hello'));
const dictionary = Buffer.from('line ');
console.log(String(zlib.inflateSync(zlib.deflateSync('line 1', { dictionary }), { dictionary })));
console.log(String(zlib.gunzipSync(fromNode.subarray(0, 15), { finishFlush: zlib.constants.Z_SYNC_FLUSH })));

for (const mistake of [
  () => zlib.gunzipSync('not gzip at all'),
  () => zlib.inflateSync('not zlib at all'),
  () => zlib.gunzipSync(fromNode.subarray(0, 12)),
  () => zlib.gunzipSync(''),
  () => zlib.gunzipSync(Buffer.from(fromNode).fill(0, 13, 17)),
  () => zlib.gunzipSync(zlib.gzipSync(text), { maxOutputLength: 100 }),
  () => zlib.gzipSync(1),
  () => zlib.gzipSync('', { level: 10 }),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.code, error.errno, error.message);
  }
}

(async () => {
  console.log(String(await promisify(zlib.gunzip)(await promisify(zlib.gzip)(text))) === text);
  await promisify(zlib.inflate)('nonsense').catch((error) => console.log(error.code));
})();
