const { receiveMessageOnPort, MessagePort: Port } = require('worker_threads');
const steps = [
  function once(next) {
    const { port1, port2 } = new MessageChannel();
    console.log(Port === MessagePort, port1 instanceof EventTarget, port1.hasRef());
    port1.once('message', (value) => {
      console.log('once', value, port1.hasRef(), port1.listenerCount('message'));
      setImmediate(next);
    });
    console.log(port1.hasRef());
    port2.postMessage({ n: 1 });
  },
  function take(next) {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage('a');
    console.log(receiveMessageOnPort(port1), receiveMessageOnPort(port1));
    const controller = new AbortController();
    port1.addEventListener('message', () => {}, { signal: controller.signal });
    controller.abort();
    console.log('aborted', port1.hasRef());
    for (const bad of [() => port1.postMessage(0, [port1]), () => structuredClone(Symbol()), () => new MessagePort()]) {
      try {
        bad();
      } catch (error) {
        console.log(error.name, error.code);
      }
    }
    next();
  },
  function transfer(next) {
    const outer = new MessageChannel();
    const inner = new MessageChannel();
    inner.port2.postMessage('sent before');
    inner.port1.on('close', () => console.log('the old port closes'));
    outer.port1.onmessage = ({ data, ports }) => {
      console.log('same object', data === inner.port1, data === ports[0]);
      outer.port1.close();
      setImmediate(() => {
        data.on('message', (value) => console.log(value)).on('close', next);
        inner.port2.postMessage('sent after');
        inner.port2.close();
        inner.port2.postMessage('sent too late');
      });
    };
    outer.port2.postMessage(inner.port1, [inner.port1]);
  },
  function remove() {
    const { port1 } = new MessageChannel();
    const listener = () => {};
    console.log(port1.on('message', listener).on('message', listener).listenerCount('message'));
    console.log(port1.off('message', listener).hasRef());
    port1.close(() => console.log('closed'));
  },
];
const next = () => steps.shift()(next);
next();
