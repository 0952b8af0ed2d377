var sum = 0;
var i;
for (i = 0; i < 1e9; i++) sum += i;
console.log(sum);
// 499999999067109000
