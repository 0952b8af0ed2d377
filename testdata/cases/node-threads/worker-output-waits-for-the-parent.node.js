const { Worker, isMainThread, parentPort } = require('worker_threads');
const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
if (isMainThread) {
  new Worker(__filename).on('message', (text) => console.log(text)).on('exit', (code) => console.log('exit', code));
} else {
  console.log('first line');
  console.log('second line');
  spin(100);
  parentPort.postMessage('message');
  spin(100);
}
