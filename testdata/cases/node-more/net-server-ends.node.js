// The server speaks and ends first.
// also: node10
const net = require('net');
const server = net.createServer((socket) => {
  socket.on('close', () => console.log('server close'));
  socket.end('bye', () => console.log('server finish'));
  server.close(() => console.log('listener close'));
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => console.log('client connect'));
  for (const name of ['data', 'end', 'close']) client.on(name, () => console.log('client', name));
});
