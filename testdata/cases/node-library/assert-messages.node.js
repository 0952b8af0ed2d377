const assert = require('node:assert');
const bad = () => {
  throw new TypeError('bad');
};
const same = { a: 1 };
const many = [...Array(9).keys()];

for (const check of [
  () => assert(0),
  () => assert.ok(many.length > 20 && many.includes(')')),
  () => assert.ok(),
  () => assert(false, new RangeError('mine')),
  () => assert.equal(1, 2),
  () => assert.notEqual(1, '1'),
  () => assert.strictEqual(1, 2),
  () => assert.strictEqual(1, 2, 'mine'),
  () => assert.strictEqual('hello world', 'hello there'),
  () => assert.strictEqual(1234567, '1234567'),
  () => assert.strictEqual({ a: 1 }, { a: 1 }),
  () => assert.strictEqual({ a: 1 }, { a: 2 }),
  () => assert.strictEqual(0, -0),
  () => assert.notStrictEqual(1, 1),
  () => assert.notStrictEqual(same, same),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2, 3] }, { a: 1, b: [1, 4, 3], c: 1 }),
  () => assert.deepStrictEqual([1, 2], [1, 2, 3]),
  () => assert.deepStrictEqual([...many, 1, ...many], [...many, -2, ...many]),
  () => assert.deepStrictEqual(new Map([['k', 1]]), new Map([['k', 2]])),
  () => assert.strict.deepEqual(['a', 'b', 'c'], ['b', 'a', 'c']),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepEqual({ a: 1 }, { a: '1' }),
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.partialDeepStrictEqual({ a: 1, b: 2 }, { a: 2 }),
  () => assert.fail(),
  () => assert.match('a', /b/),
  () => assert.doesNotMatch('a', /a/),
  () => assert.ifError(new Error('x')),
  () => assert.throws(() => {}, TypeError, 'mine'),
  () => assert.throws(bad, RangeError),
  () => assert.throws(bad, /x/),
  () => assert.throws(bad, { message: 'good', name: 'TypeError' }),
  () => assert.throws(bad, { message: /ba/, name: 'TypeError' }),
  () => assert.throws(bad, () => false),
  () => assert.doesNotThrow(bad),
]) {
  try {
    check();
    console.log('passed');
  } catch (error) {
    console.log(JSON.stringify(String(error)), error.operator, error.generatedMessage, error.stack.startsWith(String(error)));
  }
}
assert.rejects(async () => {}).catch((error) => console.log(error.message));
assert.rejects(async () => bad(), TypeError).then(() => console.log('rejected as expected'));
assert.doesNotReject(async () => bad()).catch((error) => console.log(error.message));
let chain = Promise.resolve();
for (let i = 1; i < 6; i++) chain = chain.then(() => console.log('tick', i));
