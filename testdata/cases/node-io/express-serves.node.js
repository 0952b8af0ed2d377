const express = require('express');
const http = require('http');
const app = express();
app.use((req, res, next) => { res.on('finish', () => console.log(req.method, req.originalUrl, res.statusCode)); next(); });
app.use(express.json(), express.urlencoded());
app.get('/users/:id', (req, res) => res.cookie('seen', 1).json({ id: req.params.id, query: req.query, host: req.hostname }));
app.post('/echo', (req, res) => res.status(201).send(req.body));
app.get('/away', (_req, res) => res.redirect('/users/1'));
app.get('/fails', async () => { await null; throw new Error('in a handler'); });
app.use('/files', express.Router().use(express.static(__dirname, { etag: false })));
app.use((error, _req, res, _next) => res.status(error.status ?? 500).send(error.name));
const server = app.listen(0, '127.0.0.1', async () => {
  for (const [path, type, body] of [
    ['/users/7?a=1&a=2'], ['/echo', 'json', '{"你":1}'], ['/echo', 'x-www-form-urlencoded', 'a=b+c'], ['/echo', 'json', '{'],
    ['/away'], ['/fails'], ['/none'], ['/files/express-serves.node.js'],
  ]) {
    const options = { host: '127.0.0.1', port: server.address().port, path, ...(body && { method: 'POST', headers: { 'content-type': `application/${type}` } }) };
    const res = await new Promise((resolve) => http.request(options, resolve).end(body));
    const text = await require('stream/consumers').text(res);
    console.log(res.headers['content-type'], res.headers.etag, res.headers['set-cookie'], text.length, JSON.stringify(text.slice(0, 70)));
  }
  server.close();
});
