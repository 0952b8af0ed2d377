console.log('before');
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => port2.postMessage(0);
port2.postMessage(0);
