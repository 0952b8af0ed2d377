import { Worker, isMainThread, parentPort } from 'node:worker_threads';
import { once } from 'node:events';

if (isMainThread) {
  const jobs = [700, 100, 200, 50];
  await Promise.all([0, 1].map(async (n) => {
    const worker = new Worker(new URL(import.meta.url));
    let job = jobs.shift();
    for (; job; job = jobs.shift()) {
      worker.postMessage(job);
      console.log('worker', n, 'did', ...await once(worker, 'message'));
    }
    await worker.terminate();
  }));
  console.log('all done');
} else {
  parentPort.on('message', (ms) => {
    for (const end = performance.now() + ms; performance.now() < end;);
    parentPort.postMessage(ms);
  });
}
