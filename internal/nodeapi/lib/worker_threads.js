// Each worker is another loop on the same clock.
// https://nodejs.org/api/worker_threads.html
const { isMainThread, threadId, threadName, parentPort, workerData, environment, SHARE_ENV } = library('internal/worker/self');

module.exports = {
  isInternalThread: false,
  isMainThread,
  threadId,
  threadName,
  parentPort,
  workerData,
  resourceLimits: {},
  SHARE_ENV,
  Worker: library('internal/worker/worker').Worker,
  MessageChannel: binding.interface('MessageChannel'),
  MessagePort: binding.interface('MessagePort'),
  BroadcastChannel: library('internal/worker/broadcast').BroadcastChannel,
  receiveMessageOnPort: (port) => binding.receiveMessageOnPort(port),
  getEnvironmentData: (key) => environment.get(key),
  setEnvironmentData(key, value) {
    if (value === undefined) environment.delete(key);
    else environment.set(key, value);
  },
};
