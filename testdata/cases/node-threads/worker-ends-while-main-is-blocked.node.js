const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  for (const type of ['online', 'message', 'exit']) {
    worker.on(type, (value) => {
      console.log(type, value, worker.threadId);
      process.nextTick(() => console.log('tick after', type));
    });
  }
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  setImmediate(() => console.log('immediate'));
} else {
  parentPort.postMessage('a');
  parentPort.postMessage('b');
}
