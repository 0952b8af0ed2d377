// Each workload makes its data, and returns the function that is timed.
const numbers = (n) => Array.from({ length: n }, (_, i) => (i * 7919) % 100003);
const records = (n) => numbers(n).map((score, id) => ({ id, name: `user ${score}`, score: score / 7, tags: ['a', 'b'] }));
const prose = (n) => numbers(n).map((x) => (x % 50 ? 'word' + (x % 997) : `me${x}@example.org`)).join(' ');

const workloads = {
  'A sum': () => () => {
    let sum = 0;
    for (let i = 0; i < 3e6; i++) sum += i;
    return sum;
  },
  'Recursion: `fib(29)`': () => {
    const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
    return () => fib(29);
  },
  'Primes by trial division': () => () => {
    let count = 0;
    next: for (let n = 2; n < 60000; n++) {
      for (let d = 2; d * d <= n; d++) if (n % d === 0) continue next;
      count++;
    }
    return count;
  },
  '`Math.sin`, `sqrt` and `random`': () => () => {
    let sum = 0;
    for (let i = 0; i < 2e5; i++) sum += Math.sin(i) * Math.sqrt(Math.random());
    return sum;
  },
  'A product of matrices': () => {
    const n = 100, a = Float64Array.from(numbers(n * n)), c = new Float64Array(n * n);
    return () => {
      for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) for (let k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * a[k * n + j];
    };
  },
  'Making objects': () => () => {
    const list = [];
    for (let i = 0; i < 2e5; i++) list.push({ x: i, y: i * 2 });
    return list;
  },
  '`map`, `filter` and `reduce`': (list = numbers(2e5)) => () => list.map((x) => x * 2).filter((x) => x % 3).reduce((a, b) => a + b),
  '`sort` with a function': (list = numbers(4e4)) => () => list.slice().sort((a, b) => a - b),
  '`sort` of strings': (list = numbers(4e4).map(String)) => () => list.slice().sort(),
  '`sort` of a typed array': (list = Float64Array.from(numbers(1e5))) => () => list.slice().sort(),
  'Duplicates by `indexOf`': (list = numbers(6000)) => () => list.filter((x, i) => list.indexOf(x) === i),
  'Strings by `includes`': (list = numbers(3000).map((x) => `key ${x}`)) => () => list.filter((x) => list.includes(x)),
  'Duplicates by `Set`': (list = numbers(1e5)) => () => [...new Set(list)],
  'Counting words in a `Map`': (words = prose(1e5).split(' ')) => () => {
    const counts = new Map();
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    return counts;
  },
  '`JSON.parse`': (text = JSON.stringify(records(2e4))) => () => JSON.parse(text),
  '`JSON.stringify`': (list = records(2e4)) => () => JSON.stringify(list),
  '`Object.entries` and spread': (list = records(3e4)) => () => list.map((item) => Object.entries({ ...item, seen: true }).length),
  'Building a string': () => () => {
    let html = '';
    for (let i = 0; i < 5e4; i++) html += `<li id="${i}">${i * 3}</li>`;
    return html.indexOf('none');
  },
  '`split`, `toUpperCase` and `join`': (text = prose(1e5)) => () => text.split(' ').map((word) => word.toUpperCase()).join('-'),
  'Regular expressions': (text = prose(5e4)) => () => text.match(/\w+@\w+\.org/g).length + text.replace(/\d+/g, '#').length,
  'A BigInt factorial': () => () => {
    let product = 1n;
    for (let i = 1n; i < 6000n; i++) product *= i;
    return product;
  },
  'Code in `eval`': () => eval('() => { const step = (x) => (x * 31 + 7) % 1009; let x = 0; for (let i = 0; i < 5e5; i++) { x = step(x); } return x; }'),
  '`await` in a loop': () => async () => {
    for (let i = 0; i < 1e5; i++) await i;
  },
};

// Prints the least time of each workload, in milliseconds.
async function measure(runs) {
  for (const [name, prepare] of Object.entries(workloads)) {
    const work = prepare();
    let least = Infinity;
    for (let run = 0; run < runs; run++) {
      await new Promise((resolve) => setTimeout(resolve));
      const start = performance.now();
      globalThis.kept = await work();
      least = Math.min(least, performance.now() - start);
    }
    console.log(`took ${least} ${name}`);
  }
}
