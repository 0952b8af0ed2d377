const http = require('http');
const { once } = require('events');
const options = { headersTimeout: 40, connectionsCheckingInterval: 20, keepAliveTimeout: 30, keepAliveTimeoutBuffer: 0 };
const server = http.createServer(options, (req, res) => {
  if (req.url === '/idle') res.end();
  if (req.url === '/own') res.setTimeout(20, () => res.writeHead(503).end());
}).listen(0, '127.0.0.1', async () => {
  const place = { host: '127.0.0.1', port: server.address().port, agent: false };
  const slow = http.get({ ...place, timeout: 20 }).on('timeout', () => { console.log('timeout'); slow.destroy(new Error('gave up')); });
  console.log((await once(slow, 'error'))[0].message);
  const [aborted] = await once(http.get({ ...place, signal: AbortSignal.timeout(20) }), 'error');
  console.log(aborted.name, aborted.code, aborted.cause.name);
  const early = http.get(place);
  early.destroy();
  console.log((await once(early, 'error'))[0].message);
  console.log((await once(http.get({ ...place, path: '/own' }), 'response'))[0].resume().statusCode);
  for (const text of ['GET / HTTP/1.1\r\n', 'GET /idle HTTP/1.1\r\nHost: a\r\n\r\n']) {
    const socket = require('net').connect(place);
    socket.write(text);
    console.log((await socket.toArray()).join('').split('\r\n')[0], 'and then the end');
  }
  server.close();
});
