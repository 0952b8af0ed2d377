let sum = 0;
for (let i = 0; i < 1e9; i++) sum += Math.sqrt(i);
console.log(sum);
// 21081851051977.78
