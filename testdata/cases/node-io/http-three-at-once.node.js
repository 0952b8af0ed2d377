const http = require('http');
const server = http.createServer((req, res) => {
  console.log('serving', req.url);
  setImmediate(() => console.log('immediate', req.url));
  res.end();
}).on('connection', () => console.log('connection')).listen(0, '127.0.0.1', () => {
  let left = 3;
  for (const path of ['/a', '/b', '/c']) {
    http.get({ host: '127.0.0.1', port: server.address().port, path }, (res) => {
      console.log('response', path);
      res.resume().on('end', () => --left || server.close());
    });
  }
});
