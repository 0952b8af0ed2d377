const cluster = require('cluster');
const http = require('http');
const { once } = require('events');
if (cluster.isPrimary) {
  const get = (port, path) => new Promise((resolve) => {
    http.get({ host: '127.0.0.1', port, path, agent: false }, (res) => res.on('data', (text) => resolve(String(text)))).on('error', (error) => resolve(error.code));
  });
  cluster.on('exit', (worker, code, signal) => console.log('exit', worker.id, code, signal, worker.exitedAfterDisconnect, worker.isDead()));
  (async () => {
    const [{ port, address, addressType }] = await once(cluster.fork({ NAME: 'a' }), 'listening');
    const [second] = await once(cluster.fork({ NAME: 'b' }), 'listening');
    console.log(address, addressType, second.port === port, Object.keys(cluster.workers));
    for (let i = 0; i < 3; i++) console.log(await get(port, '/'));
    console.log((await Promise.all([get(port, '/crash'), once(cluster, 'exit')]))[0]);
    await once(cluster.fork({ NAME: 'c' }), 'listening');
    for (let i = 0; i < 2; i++) console.log(await get(port, '/'));
    cluster.workers[1].kill();
    await once(cluster, 'exit');
    cluster.disconnect(() => console.log('all gone', cluster.workers));
  })();
} else {
  http.createServer((req, res) => (req.url === '/crash' ? process.exit(1) : res.end(`${process.env.NAME} ${cluster.worker.id}`))).listen(0, '127.0.0.1');
}
