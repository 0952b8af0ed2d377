function isPrime(n) {
  for (let d = 2; d <= Math.sqrt(n); d++) if (n % d === 0) return false;
  return n > 1;
}
const primes = [];
for (let n = 0; n < 3e6; n++) if (isPrime(n)) primes.push(n);
console.log(primes.length);
// 216816
