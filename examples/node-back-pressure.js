// Run with --host node.
const { Writable } = require('node:stream');
const { once } = require('node:events');

async function send(name, waits) {
  const disk = new Writable({
    highWaterMark: 30,
    write: (chunk, encoding, done) => setTimeout(done, 10),
  });
  let most = 0;
  for (let i = 0; i < 9; i++) {
    const hasRoom = disk.write('ten bytes.');
    most = Math.max(most, disk.writableLength);
    if (waits && !hasRoom) await once(disk, 'drain');
  }
  await once(disk.end(), 'finish');
  console.log(name, 'held', most, 'bytes');
}

send('hasty', false).then(() => send('patient', true));
