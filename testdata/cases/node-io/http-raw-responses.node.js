const http = require('http');
const net = require('net');
const handlers = {
  '/whole': (res) => res.end('héllo'),
  '/chunks': (res) => { res.write('a'); res.write('bc'); res.addTrailers({ 'X-Sum': 3 }); res.end('d'); },
  '/head': (res) => res.writeHead(404, 'Nope', { 'Set-Cookie': ['a=1', 'b=2'] }).end('x'),
  '/merged': (res) => { res.setHeader('A', 1).appendHeader('a', 2); res.writeHead(201, { B: 3 }); res.end(); },
  '/empty': (res) => { res.statusCode = 204; res.end('dropped'); },
  '/twice': (res) => { res.end('1'); try { res.setHeader('a', 1); } catch (error) { console.log(error.code, error.message); } },
};
const server = http.createServer((req, res) => { res.sendDate = false; handlers[req.url](res); }).listen(0, '127.0.0.1', async () => {
  const texts = Object.keys(handlers).map((path) => `GET ${path} HTTP/1.1\r\nHost: a\r\n\r\n`);
  texts.push('HEAD /whole HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n', 'GET /chunks HTTP/1.0\r\n\r\n', 'nonsense', texts[0] + texts[1]);
  texts.push(`GET / HTTP/1.1\r\nA: ${'a'.repeat(20000)}\r\n\r\n`, 'GET / HTTP/1.1\r\nbad header\r\n\r\n', 'POST /whole HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\nx');
  for (const text of texts) {
    const socket = net.connect(server.address().port, '127.0.0.1').end(text);
    console.log(JSON.stringify((await socket.toArray()).join('')));
  }
  server.close();
});
