const http = require('http');
const server = http.createServer(async (req, res) => {
  await null;
  console.log(req.method, 'complete after an await:', req.complete, req.readableLength);
  const parts = [];
  for await (const part of req) parts.push(String(part));
  res.end(JSON.stringify(parts));
}).listen(0, '127.0.0.1', async () => {
  for (const parts of [[], ['one'], ['one', 'two']]) {
    const req = http.request({ host: '127.0.0.1', port: server.address().port, method: parts.length ? 'POST' : 'GET' });
    for (const part of parts) req.write(part);
    const [res] = await require('events').once(req.end(), 'response');
    console.log(await require('stream/consumers').json(res));
  }
  server.close();
});
