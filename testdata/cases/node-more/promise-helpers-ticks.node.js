// How many ticks the promise forms of events, timers and files take to resume.
const { EventEmitter, once, on } = require('node:events');
const timers = require('node:timers/promises');
const ticks = async (name) => { for (let i = 0; i < 8; i++) { await 0; console.log(name, i); } };
(async () => {
  const emitter = new EventEmitter();
  once(emitter, 'a').then(() => console.log('once'));
  (async () => { for await (const [value] of on(emitter, 'a')) { console.log('on', value); break; } console.log('left'); })();
  emitter.emit('a', 1);
  await ticks('emit');
  const controller = new AbortController();
  const { signal } = controller;
  timers.setTimeout(1000, 0, { signal }).catch((error) => console.log('sleep', error.name, error.code));
  once(emitter, 'b', { signal }).catch((error) => console.log('once', error.name));
  controller.abort();
  await ticks('abort');
  require('node:util').callbackify(async () => 1)((error, value) => console.log('callbackify', error, value));
  await ticks('callbackify');
  await timers.setTimeout(1000, 0, { signal: AbortSignal.timeout(5) }).catch((error) => console.log(error.cause.name));
})();
