const http = require('http');
const watch = (name, emitter, types) => { for (const type of types.split(' ')) emitter.on(type, () => console.log(name, type)); };
const later = (name) => { process.nextTick(() => console.log(name, 'tick')); Promise.resolve().then(() => console.log(name, 'microtask')); setImmediate(() => console.log(name, 'immediate')); };
const server = http.createServer((req, res) => {
  console.log('request', req.complete);
  later('handler');
  watch('req', req, 'data end close');
  watch('res', res, 'prefinish finish close');
  res.end('ok');
}).listen(0, '127.0.0.1', () => {
  const req = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST' }, (res) => {
    console.log('response', res.complete);
    later('callback');
    watch('client res', res, 'data end close');
    res.on('close', () => setTimeout(() => server.close(), 20));
  });
  watch('client req', req, 'socket finish close');
  req.end('body');
});
watch('server', server, 'listening connection close');
