// Both ends of a connection, from listening to closing.
const net = require('node:net');
const watch = (who, emitter, names) => names.forEach((name) => emitter.on(name, (value) => console.log(who, name, Buffer.isBuffer(value) ? String(value) : '')));
const server = net.createServer((socket) => {
  watch('server', socket, ['data', 'end', 'finish', 'close']);
  socket.on('data', (data) => socket.write(data));
  socket.on('close', () => server.close());
});
watch('listener', server, ['listening', 'connection', 'close']);
server.listen(0, () => {
  const { port } = server.address();
  const client = net.connect(port, '127.0.0.1');
  watch('client', client, ['connect', 'ready', 'data', 'end', 'finish', 'close']);
  client.write('a', () => console.log('wrote'));
  client.write('b');
  client.on('data', () => {
    client.end();
    setImmediate(() => console.log('immediate'));
  });
  server.on('close', () => net.connect(port, '127.0.0.1')
    .on('error', (error) => { console.log(error.code); setImmediate(() => console.log('immediate')); })
    .on('close', (failed) => console.log('close', failed)));
});
process.nextTick(() => console.log('tick'));
