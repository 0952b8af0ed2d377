const zlib = require('node:zlib'), fs = require('node:fs'), os = require('node:os'), path = require('node:path');
const { pipeline } = require('node:stream/promises');
const { once } = require('node:events');

(async () => {
  const gzip = zlib.createGzip();
  for (const type of ['finish', 'end', 'close']) gzip.on(type, () => console.log('gzip', type));
  const gunzip = gzip.pipe(zlib.createGunzip());
  gzip.write('flushed early');
  gzip.flush(() => console.log('flushed'));
  console.log(String(await once(gunzip, 'data')));
  gzip.end();
  await once(gunzip, 'close');
  console.log(gzip.bytesWritten);

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'zlib-'));
  const file = path.join(folder, 'big.gz');
  await pipeline([Buffer.alloc(100000, 'abc')], zlib.createGzip(), fs.createWriteStream(file));
  const sizes = [];
  await pipeline(fs.createReadStream(file), zlib.createGunzip().on('data', (chunk) => sizes.push(chunk.length)).resume());
  console.log(sizes.join());

  const unread = zlib.createGunzip().end(fs.readFileSync(file));
  await new Promise((resolve) => setTimeout(resolve, 100));
  console.log('it stops at its mark:', unread.readableLength);
  await pipeline(['garbage!!!!!'], zlib.createGunzip(), async (source) => source.toArray()).catch((error) => console.log(error.message));
  fs.rmSync(folder, { recursive: true });
})();
