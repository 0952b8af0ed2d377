const assert = require('node:assert');
const ring = () => {
  const link = { items: [] };
  link.items.push(link);
  return link;
};
class Point {
  x = 1;
}
const key = Symbol('key');
const pairs = [
  [1, '1'], [NaN, NaN], [0, -0], [null, undefined], [[1], { 0: 1 }], [Array(1), [undefined]], [new Point(), { x: 1 }], [Object.create(null), {}],
  [new Date(1), new Date(1)], [new Date(1), new Date(2)], [/a/g, /a/], [Object(1), Object(2)], [new Error('a'), new Error('b')], [new Error('a'), new Error('a')],
  [new Set([1, { a: 1 }]), new Set([{ a: 1 }, 1])], [new Set([1]), new Set(['1'])], [new Set([1, 2]), new Set([1])], [new Set([{}, {}]), new Set([{}, []])],
  [new Map([[{}, 1]]), new Map([[{}, 1]])], [new Map([['a', { b: 1, c: 2 }]]), new Map([['a', { b: 1 }]])], [Buffer.from('a'), new Uint8Array([97])],
  [new Float64Array([0]), new Float64Array([-0])], [new ArrayBuffer(1), new ArrayBuffer(2)], [{ [key]: 1 }, {}], [ring(), ring()], [[1, 2, 3], [1, 3]],
  [[1, 2, 3], [3, 1]], [new WeakMap(), new WeakMap()], [new URL('http://a/'), new URL('http://b/')], [{ a: undefined }, { b: undefined }], [() => {}, () => {}],
];
for (const [i, [a, b]] of pairs.entries()) {
  console.log(i, ['deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].filter((name) => {
    try {
      return !assert[name](a, b);
    } catch {
      return false;
    }
  }).join());
}
