const http = require('http');
const server = http.createServer((req, res) => req.pipe(res)).on('upgrade', (req, socket, head) => {
  console.log('upgrade', req.headers.upgrade, head.length);
  socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\nhi');
  socket.pipe(socket);
}).listen(0, '127.0.0.1', () => {
  const place = { host: '127.0.0.1', port: server.address().port };
  const req = http.request({ ...place, method: 'POST', headers: { Expect: '100-continue' } }, (res) => res.on('data', (text) => console.log(`echo ${text}`)).on('end', upgrade));
  req.on('continue', () => { console.log('continue'); req.end('body'); });
  function upgrade() {
    http.get({ ...place, headers: { Connection: 'Upgrade', Upgrade: 'echo' } }).on('upgrade', (res, socket, head) => {
      console.log(res.statusCode, String(head));
      socket.end('again').on('data', (text) => console.log(`${text}`)).on('close', () => server.close(() => console.log('closed')));
    });
  }
});
