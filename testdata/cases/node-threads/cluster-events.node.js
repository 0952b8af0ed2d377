// also: node10
const cluster = require('cluster');
if (cluster.isMaster) {
  for (const type of ['setup', 'fork', 'online', 'message', 'disconnect', 'exit']) {
    cluster.on(type, (worker, value) => console.log('cluster', type, worker.state, value));
  }
  const worker = cluster.fork();
  for (const type of ['online', 'message', 'disconnect', 'exit']) worker.on(type, () => console.log('worker', type, worker.exitedAfterDisconnect));
  worker.on('message', () => worker.send('leave'));
  console.log(worker.id, worker.state, worker.isConnected());
} else {
  setTimeout(() => process.send({ id: cluster.worker.id, unique: process.env.NODE_UNIQUE_ID }), 50);
  cluster.worker.on('message', () => {
    cluster.worker.disconnect();
    setTimeout(() => {}, 100);
  });
}
