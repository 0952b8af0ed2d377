const http = require('http');
let connections = 0;
const server = http.createServer({ keepAliveTimeout: 2000 }, (req, res) => setTimeout(() => res.end(req.url), 5));
server.on('connection', () => console.log('connection', ++connections)).listen(0, '127.0.0.1', async () => {
  const get = (path, agent) => new Promise((resolve) => {
    const req = http.get({ host: '127.0.0.1', port: server.address().port, path, agent }, (res) => {
      console.log(path, req.reusedSocket, res.headers.connection, res.headers['keep-alive']);
      res.resume().on('close', () => setImmediate(resolve));
    });
  });
  await get('/1');
  await get('/2');
  await get('/alone', false);
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const all = Promise.all(['/a', '/b', '/c'].map((path) => get(path, agent)));
  console.log('waiting', Object.values(agent.requests)[0].length);
  await all;
  console.log('free', Object.values(agent.freeSockets)[0].length);
  server.close(() => console.log('closed'));
});
