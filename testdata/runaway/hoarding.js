console.log('before');
const kept = [];
setInterval(() => kept.push(new Array(1e5).fill({})), 0);
