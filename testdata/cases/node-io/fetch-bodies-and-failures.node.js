const http = require('http');
const server = http.createServer((req, res) => {
  if (req.url === '/moved') return res.writeHead(303, { location: '/echo' }).end();
  if (req.url === '/dropped') return res.destroy();
  if (req.url === '/empty') return res.writeHead(204).end();
  if (req.url === '/echo') {
    res.setHeader('set-cookie', ['a=1', 'b=2']);
    res.write(`${req.method} ${req.headers['content-type']} ${req.headers['content-length']} ${req.headers.cookie} `);
    return req.pipe(res);
  }
  res.write('first');
  setTimeout(() => (req.url === '/cut' ? res.destroy() : res.end('second')), 30);
}).listen(0, '127.0.0.1', async () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  const failed = (error) => console.log(error.name, error.message, error.cause?.code);
  const show = async (res) => console.log(res.status, res.statusText, res.type, res.redirected, res.url.replace(origin, ''), res.headers.getSetCookie(), await res.text());
  await show(await fetch(`${origin}/echo#a`, { method: 'POST', body: 'héllo', headers: { cookie: 'c=3' } }));
  await show(await fetch(new Request(`${origin}/moved`, { method: 'POST', body: new URLSearchParams({ a: 1 }) })));
  await show(await fetch(`${origin}/moved`, { redirect: 'manual' }));
  await show(await fetch(`${origin}/echo`, { method: 'PUT', body: new Blob(['streamed']).stream(), duplex: 'half' }));
  await show(await fetch(`${origin}/empty`));
  await show(await fetch('data:text/plain,hi'));
  for await (const part of (await fetch(`${origin}/slow`)).body) console.log(Buffer.from(part).toString());
  await (await fetch(`${origin}/cut`)).text().catch(failed);
  await fetch(`${origin}/dropped`).catch(failed);
  const controller = new AbortController();
  const reading = (await fetch(`${origin}/slow`, { signal: controller.signal })).text();
  controller.abort();
  await reading.catch((error) => console.log(error.name));
  await fetch('/relative').catch((error) => console.log(error.name));
  server.close();
  server.closeAllConnections();
  await new Promise((resolve) => setTimeout(resolve, 50));
  await fetch(origin).catch(failed);
});
