console.log('before');
onmessage = () => { postMessage(1); postMessage(2); };
postMessage(0);
