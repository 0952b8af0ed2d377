import { createServer, get } from 'node:http';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { inspect } from 'node:util';
import { createDeflate, createGunzip, createGzip } from 'node:zlib';

const server = createServer(async (request, response) => {
  const coding = request.url.slice(1);
  response.writeHead(200, { 'content-encoding': coding });
  await pipeline(Readable.from(Array(500).fill('a line of the body\n')), coding === 'gzip' ? createGzip() : createDeflate(), response);
}).listen(0);
const origin = `http://localhost:${server.address().port}`;

const [message] = await once(get(`${origin}/gzip`), 'response');
console.log((await text(message.pipe(createGunzip()))).length);
for (const coding of ['gzip', 'deflate']) {
  const response = await fetch(`${origin}/${coding}`);
  console.log(response.headers.get('content-encoding'), (await response.text()).length);
}
server.close();

inspect.defaultOptions.depth = null;
console.log({ a: { b: { c: { d: 1 } } } });
inspect.defaultOptions = { sorted: true };
console.log({ b: 1, a: 2 }, inspect({ a: { b: 1 } }, { depth: 0 }));
