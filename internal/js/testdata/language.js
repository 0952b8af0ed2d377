// Each case is tried as a script, in eval and in Function. language.txt has what Node 24 printed for it.
// To record that anew: node -e "log = console.log; (runScript = vm.runInThisContext)(fs.readFileSync(0, 'utf8'))" <language.js
const cases = String.raw`
const o = { m() { return this === o } }, none = {}; return [1, none.f?.(...[2]), none.a?.b(...[1]).c(...[2]), o.m?.(...[]), o?.m(...[]), 3]
const n = null; return [delete n?.a(...[1]).b, (n?.a)?.(...[1]), (() => { delete n?.a(...[1]).b; return 5 })(), Math.max(...[1], n?.(...[]) ?? 7)]
const before = typeof f; { function f() { return 1 } } return [before, f()]
if (true) function f() { return 1 } else function g() {} switch (1) { case 1: function h() {} } return [f(), typeof g, typeof h]
let f = 1; { function f() {} } return f
'use strict'; { function f() {} } return typeof f
try { throw 1 } catch (f) { { function f() {} } } for (let g of [1]) { function h() {} { function g() {} } } return [typeof f, typeof g, typeof h]
return (function (f) { { function f() {} } return f })(1)
{ async function a() {} function* b() {} f = 1; function f() {} f = 2 } return [typeof a, typeof b, f]
let n = 0; a: b: c: for (let i = 0; i < 3; i++) { for (;;) { n++; if (i) continue a; continue b } } return n
class A { m() { return this.x } static s() { return 2 } } class B extends A { x = 1; y = super.m(); z = () => super['m'](); static t = super.s() } return [new B().y, new B().z(), B.t]
let ran = false; try { missing(ran = true) } catch {} try { missing?.(ran = true) } catch {} try { with ({}) missing(...[ran = true]) } catch {} return ran
with ({ x: 1, f(y) { return this.x + y } }) return f(2)
async function* g() {} const G = Object.getPrototypeOf(g); return [G.constructor.name, Object.getPrototypeOf(g()) === g.prototype, Object.getPrototypeOf(g.prototype) === G.prototype, g instanceof Function, String(g)]
const o = { async *m() {} }, f = async function* () {}; class C { static async *#p() {} static p = C.#p } return [o.m, f, C.p].map(g => g.name + g[Symbol.toStringTag])
async function* g() {} new g
const log = [], r = n => ({ [Symbol.dispose]() { log.push(n) } }); function f() { using a = r(1), b = null, c = r(2); return g(); function g() { return 3 } } log.push(f(), String(f)); return log
const log = []; for (using x of [1, 2].map(n => ({ [Symbol.dispose]() { log.push(n) } }))) log.push(0); return log
try { using a = { [Symbol.dispose]() { throw 1 } }; throw 2 } catch (e) { return [e.name, e.error, e.suppressed, e instanceof Error] }
{ using a = {} }
let using = [1], of = 0; for (using of [[2]]); using[0]++; return using
const s = new DisposableStack(), log = []; s.defer(() => log.push(1)); s.adopt(2, n => log.push(n)); s.move().dispose(); return [log, s.disposed]
const m = /(?<a>b)(c)?/d.exec('ab'); return [m.indices, m.indices.groups, 'ab'.match(/b/d).indices, [...'bb'.matchAll(/b/dg)].map(m => m.indices), String(/a/gd), new RegExp(/a/d).flags]
return [/[\p{L}--[a-z]]/v, /[[a-z]&&[aeiou]]/v, /[\q{ab|c}x]/v, /[^[a-c]--b]/v, /(?<=[\w--\d])1/v].map(r => 'ab1É'.match(r)[0] + r.source + r.flags + r.unicode)
return ['😀😀'.replace(/(?:)/gv, '-'), [...'😀'.matchAll(/(?:)/gv)].length, 'a1b'.split(/[\d--0]/v), /\p{Emoji_Keycap_Sequence}/v.test('1️⃣')]
new RegExp('a', 'uv')
new RegExp('[a&&b--c]', 'v')
/(y+)(z)?/.test('xyyw'); const seen = [RegExp.$1, RegExp.$2, RegExp.lastMatch, RegExp.leftContext, RegExp["$'"]]; /q/.test('x'); seen.push(RegExp.$1); 'a1b2'.replace(/(\d)/g, ''); return [seen, RegExp.$1]
return [eval('1; var x'), eval('2; if (1) { 3; let y }'), eval('4; { function q() {} }'), eval('for (var i = 0; i < 2; i++) i'), x, i, typeof q]
const o = { __proto__: { m: () => 1 }, m() { return eval('super.m() + arguments[0] + this.k') }, k: 10 }; class P { #p = 4; p() { return eval('this.#p') } } return [o.m(2), new P().p()]
const local = 1; return [(0, eval)('typeof local'), eval?.('typeof local'), ['2'].map(eval), eval('"\ud800"').charCodeAt(0)]
const o = {}; for (const x of o);
const o = { list: null }; [...o.list]
const f = () => {}; const [a] = f()
const o = {}; Math.max(...o.none)
for (const [a] of [1]);
for (const a of { b: 1 });
Promise.all(5).catch(() => {}); new Set({})
const f = () => null; const { a, b } = f()
const { a: { b } } = {}
(({ a }) => {})()
(({ a = 1 }) => {})()
new Promise(5)
[].map('a')
class A {} A()
'a' in undefined
Object.create(null) + ''
JSON.parse('')
JSON.parse(undefined)
JSON.parse({})
JSON.parse("{'a': 1}")
JSON.parse('{"a": 1,\n}')
JSON.parse('[1 2]')
JSON.parse('<!DOCTYPE html><html></html>')
JSON.parse('{"name": "a long enough text", "b": nope, "c": "more text here"}')
JSON.parse('"a\\x"')
JSON.parse('01')
JSON.parse('{} {}')
JSON.parse('1', () => { throw new RangeError('mine') })
`;
for (const code of cases.trim().split('\n')) {
  const ways = [() => Function(code)(), () => eval(`(function () { ${code} })()`), () => runScript(`(function () { ${code} })()`)];
  const results = ways.map((run) => {
    try {
      return JSON.stringify(run());
    } catch (error) {
      return String(error);
    }
  });
  log([...new Set(results)].join(' OR ').replaceAll('\n', ' '));
}
