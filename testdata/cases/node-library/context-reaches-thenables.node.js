const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
// biome-ignore lint/suspicious/noThenProperty: a query builder is a thenable
const query = (name) => ({ then: (resolve) => resolve(console.log(name, 'runs in', als.getStore())) });

Promise.resolve(query('outside'));
for (const id of ['a', 'b']) {
  als.run(id, async () => {
    await query(`${id} awaited`);
    await (async () => query(`${id} returned`))();
    await als.exit(() => Promise.all([query(`${id} exited`)]));
    console.log(id, 'ends in', als.getStore());
  });
}
Promise.resolve(query('outside again'));
als.run('signal', () => AbortSignal.timeout(5).addEventListener('abort', () => console.log('abort in', als.getStore())));
als.run('timer', () => setTimeout(() => {
  throw new Error('lost');
}, 40));
process.on('uncaughtException', () => console.log('uncaught in', als.getStore()));
