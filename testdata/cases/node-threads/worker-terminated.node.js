const { Worker } = require('worker_threads');
const { once } = require('events');
(async () => {
  for (const stuck of ['setInterval(() => {}, 5)', 'for (const end = Date.now() + 5000; Date.now() < end;);', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)']) {
    const worker = new Worker(`process.on('exit', () => console.log('its own exit'));
      require('worker_threads').parentPort.postMessage('ready'); try { ${stuck} } finally { }`, { eval: true });
    await once(worker, 'message');
    worker.on('exit', (code) => console.log('exit', code));
    console.log('terminated', await worker.terminate(), worker.threadId, await worker.terminate());
  }
  new Worker('setInterval(() => {}, 5)', { eval: true }).on('exit', () => console.log('never')).unref();
  process.on('exit', () => console.log('main ends'));
})();
