// values.txt is what Node 24 prints for this file.
const log = console.log;
class Shape { constructor() { this.sides = 3; } }
class Square extends Shape { static kind = 1; }
log(1, -0, 'a', 2n, Symbol('s'), null, undefined, ['a', "it's", 'a\'"', 'x\ny\x01']);
log(new Square(), Square, Object.create(null), () => {}, async function f() {}, function* g() {}, async function* h() {});
log({ a: { b: { c: { d: 1 }, e: [], f: [1], g: new Shape(), h: Object.assign(Object.create(null), { a: 1 }) } } });
log({ get a() {}, set b(v) {}, get c() {}, set c(v) {}, 'd-e': 1, 3: 1, [Symbol('k')]: 1, $: 1, 名: '字' });
log([1, , , 4], new Array(5), Object.assign([1], { x: 1 }), new Array(1e9));
log(Array.from({ length: 120 }, (_, i) => i * 37));
log(Array.from({ length: 26 }, (_, i) => '项' + 'x'.repeat(i % 5)));
log(Array.from({ length: 8 }, (_, i) => ({ i })));
log(['script start', 'async1 start', 'async2', 'promise1', 'script end', 'async1 end', 'promise2', 'setTimeout']);
log([{ status: 'fulfilled', value: 1 }, { status: 'rejected', reason: 'no' }]);
log(new Map([[{ k: 1 }, new Set([1, 'a'])]]), new WeakMap(), new Map([[1, 2]]).keys(), new Set([1]).values(), new Map([[1, 2]]).entries());
log(new Date(0), new Date(NaN), /a/g, new Number(1), new String('ab'), Object(1n), new Boolean(false));
log(new Uint8Array(3), new Float64Array([0.5]), new ArrayBuffer(2));
log(Promise.resolve({ a: 1 }), new Promise(() => {}), (function* () {})(), (async function* () {})());
log(new Proxy({ a: [1] }, { get() {}, ownKeys() { throw 1; } }).a, new Proxy([1], {}));
(function () { log(arguments); })(1, 2);
const ring = { list: [] };
ring.list.push(ring, ring.list);
log(ring, Math, { [Symbol.toStringTag]: 'T' }, Shape.prototype);
log({ text: 'a line that is long enough to be split at its line breaks\nand then goes on for a while longer' });
log({ [Symbol.for('nodejs.util.inspect.custom')]: () => 'custom' });
Error.stackTraceLimit = 0;
class MyError extends Error {}
log(new Error('a', { cause: 1 }), Object.assign(new TypeError('b'), { code: 'E' }), [new MyError('c')], new AggregateError([1], 'd'));
log('%s %d %i %f %j %O %c%% %x', 'a', '4', 4.5, '1.5x', { a: 1 }, [1], 'color: red', 'rest');
log('%s %s %s %s', { a: { b: 1 } }, { toString: () => 'mine' }, -0);
log('100%', '%s');
log('%%');
console.dir({ a: { b: 1 } }, { depth: 0 });
console.dir({ b: 1, a: [2] }, { compact: false, sorted: true });
console.dir({ first: 'a'.repeat(50), second: { third: 'b'.repeat(50), fourth: 'c'.repeat(50) } }, { compact: true });
console.group('group');
console.count();
console.count();
console.countReset();
console.count();
log('a\nb');
console.groupEnd();
console.table([{ a: 1, b: '中文' }, { a: { x: 1 }, 0: [1, 2, 3, 4] }, 5]);
console.table({ row: { a: 1, b: 2 } }, ['b', 'c']);
console.table(new Map([['k', 1]]));
console.table(new Set(['v']));
