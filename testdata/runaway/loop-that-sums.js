console.log('before');
let sum = 0;
for (let i = 0; i < 10; ) sum += i + 1;
