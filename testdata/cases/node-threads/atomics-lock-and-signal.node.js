const { Worker, isMainThread, workerData, receiveMessageOnPort, MessageChannel } = require('worker_threads');
const [LOCK, TOTAL, DONE, GO] = [0, 1, 2, 3];
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(16));
  const ports = [1, 2, 3].map(() => {
    const { port1, port2 } = new MessageChannel();
    new Worker(__filename, { workerData: { cells, port: port2 }, transferList: [port2] });
    return port1;
  });
  setTimeout(() => console.log('the timer had to wait'));
  Atomics.store(cells, GO, 1);
  for (let done = 0; done < 3; done = Atomics.load(cells, DONE)) Atomics.wait(cells, DONE, done);
  console.log(cells[TOTAL], ports.map((port) => receiveMessageOnPort(port)));
} else {
  const { cells, port } = workerData;
  while (Atomics.load(cells, GO) === 0);
  for (let i = 0; i < 20000; i++) {
    while (Atomics.compareExchange(cells, LOCK, 0, 1) !== 0) Atomics.wait(cells, LOCK, 1);
    const total = cells[TOTAL];
    cells[TOTAL] = total + 1;
    Atomics.store(cells, LOCK, 0);
    Atomics.notify(cells, LOCK, 1);
  }
  port.postMessage('counted');
  Atomics.add(cells, DONE, 1);
  Atomics.notify(cells, DONE);
}
