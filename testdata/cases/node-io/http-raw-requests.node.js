const http = require('http');
const server = require('net').createServer((socket) => socket.once('data', (bytes) => {
  console.log(JSON.stringify(String(bytes).replace(/:\d{4,5}/, ':PORT')));
  socket.end('HTTP/1.1 200 Fine\r\nX-A: 1\r\nx-a: 2\r\nETag: 1\r\nETag: 2\r\nSet-Cookie: a\r\n\r\nuntil the end');
})).listen(0, '127.0.0.1', async () => {
  const url = `http://user:pw@127.0.0.1:${server.address().port}/a?b`;
  for (const [options, send] of [
    [{}, (req) => req.end()],
    [{ method: 'post', agent: false }, (req) => req.end('abc')],
    [{ method: 'PUT', headers: { Cookie: ['a=1', 'b=2'] } }, (req) => { req.write('a'); req.end('b'); }],
    [{ method: 'POST' }, (req) => req.end()],
  ]) {
    const res = await new Promise((resolve) => send(http.request(url, options, resolve)));
    console.log(res.statusMessage, JSON.stringify(res.headers), res.rawHeaders.length, (await res.toArray()).join(''), res.complete);
  }
  server.close();
});
