const numbers = Array.from({ length: 1e6 }, (_, i) => (i * 7919) % 1000003);
console.log(numbers.sort((a, b) => a - b)[5e5]);
// 500000
