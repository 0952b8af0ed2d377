console.log('before');
7n ** 3000000000n;
