const http = require('http');
const { once } = require('events');
const chunk = Buffer.alloc(1 << 16);
let sent = 0;
const server = http.createServer(async (_req, res) => {
  console.log(res.write('small'), res.write(chunk), res.writableNeedDrain);
  while (++sent < 400) if (!res.write(chunk)) await once(res, 'drain');
  res.end();
}).listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port }, (res) => {
  setTimeout(() => {
    console.log('held back while nobody reads:', sent < 300, res.readableLength >= res.readableHighWaterMark);
    let size = 0;
    res.on('data', (part) => { size += part.length; }).on('end', () => { console.log(size, sent); server.close(); });
  }, 100);
}));
