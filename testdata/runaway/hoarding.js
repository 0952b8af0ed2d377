console.log('before');
const kept = [];
setInterval(() => kept.push(new Uint8Array(1e6).fill(1)), 0);
