const { Worker } = require('worker_threads');
const flag = new Int32Array(new SharedArrayBuffer(4));
const began = Date.now();
new Worker('setTimeout(() => Atomics.store(require("worker_threads").workerData, 0, 1), 500)', { eval: true, workerData: flag });
while (Atomics.load(flag, 0) === 0);
console.log('seen, and not too soon:', Date.now() - began >= 500);
