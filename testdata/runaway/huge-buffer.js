console.log('before');
new Uint8Array(new ArrayBuffer(2 ** 33)).fill(1);
