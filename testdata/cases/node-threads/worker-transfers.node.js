const { Worker, MessageChannel, isMainThread, parentPort, workerData, threadId, setEnvironmentData, getEnvironmentData } = require('worker_threads');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  const bytes = Uint8Array.of(1, 2, 3);
  setEnvironmentData('colour', 'red');
  const worker = new Worker(__filename, { workerData: { port: port2, when: new Date(0) }, transferList: [port2], argv: ['x', 1], env: { ONLY: 'this' } });
  worker.postMessage({ bytes, map: new Map([[1, Buffer.from('a')]]) }, [bytes.buffer]);
  console.log('left here', bytes.length, threadId, worker.threadId, workerData, parentPort);
  port1.on('message', (got) => {
    console.log(got);
    port1.postMessage('bye');
  });
  port1.on('close', () => console.log('closed'));
} else {
  parentPort.once('message', (got) => workerData.port.postMessage([got, workerData.when, threadId, process.argv.slice(2), { ...process.env }, getEnvironmentData('colour')]));
  workerData.port.once('message', () => {});
}
