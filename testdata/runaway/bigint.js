console.log('before');
const base = 7n;
base ** 3000000000n;
