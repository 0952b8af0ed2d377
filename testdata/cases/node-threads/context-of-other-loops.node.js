const { AsyncLocalStorage } = require('async_hooks');
const { fork } = require('child_process');
const { Worker, isMainThread, parentPort } = require('worker_threads');

const storage = new AsyncLocalStorage();
const tell = (what) => () => console.log(what, storage.getStore());
const during = (store, start) => new Promise((done) => storage.run(store, start, done));

async function main() {
  await during('port', (done) => {
    const { port1, port2 } = new MessageChannel();
    port1.on('message', tell('message')).on('message', () => port2.close()).on('close', tell('close')).on('close', done);
    storage.run('sender', () => port2.postMessage(1));
  });
  await during('broadcast', (done) => {
    const [from, to] = [new BroadcastChannel('a'), new BroadcastChannel('a')];
    to.onmessage = () => done([tell('message')(), from.close(), to.close()]);
    from.postMessage(1);
  });
  await during('worker', (done) => new Worker(__filename).on('message', tell('message')).on('exit', tell('exit')).on('exit', done));
  await during('child', (done) => fork(__filename).on('message', tell('message')).on('exit', tell('exit')).on('exit', done));
}

if (!isMainThread) parentPort.postMessage(1);
else if (process.send) process.send(1, () => setTimeout(() => process.disconnect(), 50));
else main();
