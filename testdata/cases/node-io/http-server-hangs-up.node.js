const http = require('http');
const server = http.createServer((req, res) => {
  if (req.url === '/midway') res.write('part');
  setTimeout(() => res.destroy(), 10);
}).listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  for (const path of ['/before', '/midway', '/refused']) {
    if (path === '/refused') server.close();
    const req = http.get({ host: '127.0.0.1', port, path }, (res) => {
      for (const type of ['data', 'aborted', 'error', 'end', 'close']) res.on(type, (error) => console.log(path, 'res', type, error?.code));
    });
    req.on('error', (error) => console.log(path, error.code, error.message.replace(port, 'PORT')));
    await new Promise((resolve) => req.on('close', () => { console.log(path, 'close'); setTimeout(resolve, 5); }));
  }
});
