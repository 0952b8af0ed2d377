const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const fs = require('node:fs'), zlib = require('node:zlib');
const { setTimeout: sleep } = require('node:timers/promises');
const als = new AsyncLocalStorage(), other = new AsyncLocalStorage({ defaultValue: 'default' });
const seen = [];
const note = (what) => () => seen.push(`${what}: ${als.getStore()} ${other.getStore()}`);

let release;
const gate = new Promise((resolve) => (release = resolve));
const queue = [];
for (const id of ['a', 'b']) {
  als.run(id, async () => {
    setTimeout(note(`${id} timer`), 1);
    setImmediate(note(`${id} immediate`));
    queueMicrotask(note(`${id} microtask`));
    fs.readFile(__filename, note(`${id} file`));
    fs.createReadStream(__filename).on('end', note(`${id} stream`)).resume();
    zlib.gzip('x', note(`${id} gzip`));
    gate.then(note(`${id} gate`));
    queue.push(note(`${id} plain`), AsyncResource.bind(note(`${id} bound`)), AsyncLocalStorage.snapshot().bind(null, note(`${id} snapshot`)));
    als.exit(() => process.nextTick(note(`${id} exit`)));
    other.run('inner', () => sleep(2).then(note(`${id} both`)));
    await fs.promises.stat(__filename);
    als.enterWith(`${id} again`);
    await null;
    note(`${id} entered`)();
    throw new Error(id);
  });
}
process.on('unhandledRejection', (error) => note(`${error.message} rejection`)());
setTimeout(() => als.enterWith('only in this timer'), 5);
setTimeout(() => {
  note('next timer')();
  als.run('releaser', release);
  for (const job of queue) job();
}, 5);
process.on('exit', () => console.log(seen.sort().join('\n')));
