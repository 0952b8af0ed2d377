const { fork } = require('child_process');
const net = require('net');
const { once } = require('events');
if (process.send) {
  process.on('message', (what, handle) => {
    if (what === 'socket') return handle.once('data', (name) => handle.end(`child greets ${name}`));
    handle.on('connection', (socket) => socket.end('child accepted it', () => handle.close()));
    process.send('taken');
  });
} else {
  const child = fork(__filename);
  const server = net.createServer({ pauseOnConnect: true }, (socket) => child.send('socket', socket)).listen(0, '127.0.0.1', async () => {
    const { port } = server.address();
    const first = net.connect(port, '127.0.0.1');
    first.write('Li');
    console.log(String(await once(first, 'data')));
    child.send('server', server);
    await once(child, 'message');
    server.close();
    console.log(String(await once(net.connect(port, '127.0.0.1'), 'data')));
    child.disconnect();
  });
}
