let inside = 0;
for (let i = 0; i < 1e8; i++) {
  const x = Math.random();
  const y = Math.random();
  if (x * x + y * y < 1) inside++;
}
console.log((inside / 25e6).toFixed(2));
// 3.14
