const http = require('http');
const watch = (name, emitter, types) => { for (const type of types.split(' ')) emitter.on(type, (error) => console.log(name, type, error?.code ?? '', error?.message ?? '')); };
let client;
const server = http.createServer((req, res) => {
  watch('req', req, 'aborted error close');
  watch('res', res, 'finish close');
  res.on('close', () => setTimeout(() => {
    console.log(res.write('late', (error) => console.log(error.code)), res.destroyed, res.writableFinished);
    server.close();
  }, 10));
  setTimeout(() => client.destroy(), 10);
}).listen(0, '127.0.0.1', () => {
  client = http.get({ host: '127.0.0.1', port: server.address().port });
  watch('client', client, 'error close');
});
