const { Readable, Writable } = require('stream');
const { pipeline } = require('stream/promises');
const { text } = require('stream/consumers');
(async () => {
  console.log(await text(Readable.fromWeb(new Blob(['from ', 'the web']).stream())));
  console.log(await new Response(Readable.toWeb(Readable.from([Buffer.from('to the web')], { objectMode: false }))).text());
  const sink = new Writable({ write(chunk, _, done) { console.log(`wrote ${chunk}`); done(); } });
  await new Blob(['a']).stream().pipeTo(Writable.toWeb(sink));
  const upper = new TransformStream({ transform: (chunk, out) => out.enqueue(chunk.toUpperCase()) });
  await pipeline(Readable.from(['x', 'y']), upper, new WritableStream({ write: (chunk) => console.log(chunk), close: () => console.log('closed') }));
  await pipeline(new ReadableStream({ pull() { throw new Error('broken'); } }), new Writable()).catch((error) => console.log(error.message));
})();
