const fs = require('fs');
const { pipeline, Transform } = require('stream');
const folder = fs.mkdtempSync('/tmp/streams-');
const watch = (name, stream) => { for (const type of ['open', 'ready', 'drain', 'finish', 'error', 'close']) stream.on(type, () => console.log(name, type)); return stream; };
const writer = watch('first', fs.createWriteStream(`${folder}/a`, { highWaterMark: 4 }));
console.log(writer.write('abc'), writer.write('def'), writer.pending, writer instanceof fs.WriteStream);
writer.once('drain', () => writer.end('gh')).on('close', () => {
  const upper = new Transform({ transform: (chunk, _, done) => done(null, `${chunk}|`.toUpperCase()) });
  pipeline(fs.createReadStream(`${folder}/a`, { highWaterMark: 3, start: 1, end: 6 }), upper, fs.createWriteStream(`${folder}/b`), (error) => {
    console.log(error, fs.readFileSync(`${folder}/b`, 'utf8'));
    pipeline(watch('missing', fs.createReadStream(`${folder}/none`)), process.stdout, (failure) => {
      console.log(failure.code);
      fs.rmSync(folder, { recursive: true });
    });
  });
});
