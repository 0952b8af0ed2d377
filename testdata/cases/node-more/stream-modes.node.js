// A read stream that is paused, iterated, read on demand, piped and failed.
const fs = require('node:fs');
const { once } = require('node:events');
const open = (options) => fs.createReadStream('support/lines.txt', { encoding: 'utf8', highWaterMark: 5, ...options });
(async () => {
  for await (const chunk of open()) console.log(JSON.stringify(chunk));
  const paused = open();
  paused.on('data', (chunk) => {
    console.log('data', chunk.length, paused.isPaused());
    paused.pause();
    setTimeout(() => paused.resume(), 20);
  });
  paused.on('end', () => { console.log('end'); process.nextTick(() => console.log('tick')); });
  await once(paused, 'close');
  const pulled = open({ highWaterMark: 100, start: 4 });
  pulled.on('readable', () => console.log('readable', JSON.stringify(pulled.read())));
  await once(pulled, 'end');
  await once(open().on('end', () => console.log('piped')).pipe(process.stdout) && open().resume(), 'close');
  await new Promise((resolve) => setTimeout(resolve, 20));
  fs.createReadStream('none').on('error', (error) => console.log(error.code)).on('close', () => console.log('close'));
})();
