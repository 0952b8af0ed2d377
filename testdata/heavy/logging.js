function block() {
  let total = 0;
  for (let i = 0; i < 1e9; i++) {
    if (i % 1e8 === 0) console.log(i);
    total += i;
  }
  return total;
}
console.log(block());
// 499999999067109000
