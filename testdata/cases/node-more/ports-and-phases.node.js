// Messages arrive in the poll phase, all that are waiting at once, and a port closes in the close phase.
const { port1, port2 } = new MessageChannel();
setTimeout(() => {
  port1.postMessage(1);
  setImmediate(() => console.log('immediate'));
}, 5);
port2.onmessage = ({ data }) => {
  console.log('message', data);
  Promise.resolve().then(() => data < 3 && port1.postMessage(data + 1));
  if (data < 3) return;
  port1.close();
  setImmediate(() => setImmediate(() => console.log('second immediate')));
};
port1.on('close', () => console.log('port1 close'));
port2.on('close', () => console.log('port2 close'));
try { port1.postMessage(() => {}); } catch (error) { console.log(error.name); }
