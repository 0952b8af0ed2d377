const net = require('net');
const { once } = require('events');
const { setTimeout: sleep } = require('timers/promises');
const server = net.createServer({ pauseOnConnect: true }).listen(0, '127.0.0.1', async () => {
  const pair = async (name, options) => {
    const client = net.connect({ port: server.address().port, host: '127.0.0.1', ...options });
    client.on('error', (error) => console.log(name, error.code, error.syscall)).on('close', (hadError) => console.log(name, 'close', hadError));
    const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
    return [client, peer];
  };
  let [client, peer] = await pair('full');
  console.log(client.write(Buffer.alloc(100000)), client.write(Buffer.alloc(20e6), () => console.log('written')), client.writableLength);
  await sleep(20);
  console.log('reading');
  peer.resume();
  await once(client, 'drain');
  client.end();
  await sleep(50);
  console.log(peer.bytesRead);

  [client, peer] = await pair('reset');
  peer.resetAndDestroy();
  await sleep(20);

  [client, peer] = await pair('unread');
  client.write('never read');
  peer.destroy();
  await sleep(20);

  [client, peer] = await pair('pipe', { allowHalfOpen: true });
  peer.destroy();
  for (const n of [1, 2]) {
    await sleep(20);
    client.write('x', (error) => console.log('write', n, error?.code));
  }
  await sleep(20);

  [client, peer] = await pair('cancelled');
  client.write(Buffer.alloc(20e6), (error) => console.log('cancelled write', error?.code));
  client.destroy();
  await sleep(20);
  peer.destroy();
  server.close();
});
