// Ports within one thread. There is no Worker.
class Worker {
  constructor() {
    throw binding.error('Error', 'ERR_NOT_SIMULATED', "frameloop does not simulate Node's Worker: of worker_threads it has MessageChannel");
  }
}

module.exports = {
  isMainThread: true,
  threadId: 0,
  parentPort: null,
  workerData: null,
  MessageChannel: binding.interface('MessageChannel'),
  MessagePort: binding.interface('MessagePort'),
  receiveMessageOnPort: (port) => binding.receiveMessageOnPort(port),
  Worker,
};
