const { AsyncLocalStorage } = require('node:async_hooks');
const http = require('node:http');
const als = new AsyncLocalStorage();
let ids = 0;

const server = http.createServer((request, response) => {
  console.log('handler starts in', als.getStore());
  als.run(++ids, () => {
    request.on('end', () => setTimeout(() => response.end(`request ${als.getStore()}`), 5)).resume();
  });
});
server.listen(0, async () => {
  const url = `http://localhost:${server.address().port}/`;
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  await Promise.all(['first', 'second'].map((name) => als.run(name, () => new Promise((resolve) => {
    http.get(url, { agent }, (response) => {
      console.log('response in', als.getStore());
      response.on('data', (body) => console.log(String(body), 'in', als.getStore())).on('end', resolve);
    });
  }))));
  await als.run('fetcher', async () => console.log(await (await fetch(url)).text(), 'in', als.getStore()));
  server.close();
});
