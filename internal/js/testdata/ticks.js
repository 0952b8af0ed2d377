// Each test runs beside a chain of microtasks that counts the ticks. ticks.txt is what Node 24 logs.
const show = (name) => [(v) => log(`${name} ${JSON.stringify(v)}`), (e) => log(`${name} threw ${e?.name ?? e}`)];
const ask = (it, ...calls) => calls.forEach(([method, value], i) => it[method](value).then(...show(`${method}${i}`)));
const next = ['next'];
async function* inner() {
  try {
    log(`inner got ${yield 1}`);
    yield Promise.resolve(2);
    return 'r';
  } finally {
    await 0;
    log('inner finally');
  }
}
const tests = [
  () => ask(inner(), next, ['next', 'x'], next, next),
  () => ask(inner(), ['return', Promise.resolve(1)], next, ['throw', 'e']),
  () => ask(inner(), ['throw', 'e'], ['return', Promise.reject('no')]),
  () => ask(inner(), next, ['return', 5], next),
  () => ask(inner(), next, ['return', Promise.reject('no')], next),
  async () => { const it = inner(); await it.next(); log('resumed'); ask(it, ['throw', 'e']); log('asked'); },
  async () => { for await (const v of inner()) { log(v); break; } log('left'); },
  () => ask((async function* () { log(yield* inner()); yield; })(), next, ['next', 'y'], next, next),
  () => ask((async function* () { try { yield* inner(); } catch { log('no'); } finally { yield 'f'; } })(), next, ['return', 3], next),
  () => ask((async function* () { try { yield* inner(); } catch ({ length }) { yield length; } })(), next, ['throw', 'abc'], next),
  () => ask((async function* () { yield* [1, Promise.resolve(2)]; })(), next, next, next),
  () => ask((async function* () { yield* [1, 2]; })(), next, ['return', 1], next),
  () => ask((async function* () { yield* 1; })(), next, next),
  () => ask((async function* () { try { yield Promise.reject('r'); } catch (e) { return e; } })(), next, next),
  () => ask((async function* () { try { return 1; } finally { return; } })(), next),
  () => ask((async function* () { for await (const v of inner()) yield v; })(), next, ['return', 0]),
  () => ask(new (class extends Map { async *m(a = 1) { var b = arguments.length; yield [a, b, super.has(1), this.size]; } })().m(), next),
  () => Array.fromAsync(inner(), (v) => v * 2).then(...show('all')),
  () => Array.fromAsync([1, Promise.resolve(2)]).then(...show('all')),
  () => Array.fromAsync({ length: 1, 0: Promise.resolve(2) }).then(...show('all')),
];
(async () => {
  for (const [i, test] of tests.entries()) {
    log(`test ${i}`);
    test();
    for (let tick = 0; tick < 16; tick++) {
      await 0;
      log('.');
    }
  }
})();
