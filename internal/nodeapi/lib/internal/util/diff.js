// https://nodejs.org/api/util.html#utildiffactual-expected

// Past so many pairs, what lies between the common start and end counts as all changed.
const mostPairs = 250_000;

// Returns [1, item] for what only the first list has, [-1, item] for only the second, and [0, item] for both.
function diff(a, b) {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  const middle = align(a.slice(start, a.length - end), b.slice(start, b.length - end));
  return [...marked(0, a.slice(0, start)), ...middle, ...marked(0, a.slice(a.length - end))];
}

const marked = (mark, items) => items.map((item) => [mark, item]);

function align(a, b) {
  if (a.length * b.length > mostPairs) return [...marked(1, a), ...marked(-1, b)];
  // common[i][j] is the length of the longest list that is within both a from i and b from j.
  const common = Array.from({ length: a.length + 1 }, () => new Uint32Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  }
  const steps = [];
  let [i, j] = [0, 0];
  while (i < a.length && j < b.length) {
    const mark = a[i] === b[j] ? 0 : common[i + 1][j] >= common[i][j + 1] ? 1 : -1;
    steps.push([mark, mark < 0 ? b[j] : a[i]]);
    i += mark >= 0;
    j += mark <= 0;
  }
  return [...steps, ...marked(1, a.slice(i)), ...marked(-1, b.slice(j))];
}

module.exports = { diff };
