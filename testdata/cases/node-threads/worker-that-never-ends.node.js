const { Worker } = require('worker_threads');
const flag = new Int32Array(new SharedArrayBuffer(4));
const worker = new Worker('require("worker_threads").parentPort.postMessage(Object.keys(require("worker_threads").workerData.env).length >= 0); while (true) {}', { eval: true, workerData: { flag, env: process.env } });
worker.on('message', (copied) => {
  console.log('the environment was copied:', copied);
  setTimeout(async () => console.log('terminated', await worker.terminate()), 1000);
});
