// Generates small programs from seeds, and prints the events of each between markers that count the ticks.
const S = require('stream'); const { Readable, Writable, Transform, PassThrough, Duplex, pipeline, finished } = S;
const FROM = 0, N = 200;
function run(seed, next) {
  let x = seed * 7919 + 13; const r = (n) => { x = (x * 48271) % 2147483647; return (x >> 4) % n; }; r(2); r(2);
  const out = []; const log = (s) => out.push(s); let over = false;
  const ruler = (n, k = 0) => k < 7 && process.nextTick(() => { log(n + k); ruler(n, k + 1); });
  const when = () => { const k = r(5); return (f) => k < 2 ? f() : k == 2 ? process.nextTick(f) : k == 3 ? setImmediate(() => { ruler('i', 4); f(); }) : Promise.resolve().then(f); };
  const obj = r(2) == 0; const desc = [];
  const common = (name) => { const o = { objectMode: obj, highWaterMark: [0, 1, 2, 3, 16][r(5)] };
    if (r(6) == 0) { const w = when(), e = r(8) == 0; desc.push(name + ':construct'); o.construct = (cb) => { log(name + ' construct'); w(() => cb(e ? new Error('c') : null)); }; }
    if (r(5) == 0) { const w = when(); o.destroy = (e, cb) => { log(name + ' destroy ' + (e?.code ?? e?.message)); w(() => cb(e)); }; }
    if (r(12) == 0) { o.autoDestroy = false; desc.push(name + ':noauto'); } desc.push(name + o.highWaterMark); return o; };
  const watch = (name, s) => { for (const t of ['end', 'finish', 'close', 'drain', 'pause', 'resume', 'unpipe', 'prefinish']) s.on(t, () => log(name + ' ' + t)); s.on('error', (e) => log(name + ' error ' + (e.code ?? e.message))); return s; };
  const source = () => { const k = r(6), n = r(5), bad = r(6) == 0 ? r(4) : -1; desc.push('src' + k);
    if (k == 0) return watch('R', Readable.from(['a', 'bb', 'c'].slice(0, n)));
    if (k == 1) return watch('R', Readable.from((async function* () { try { for (let i = 0; i < n; i++) { log('gen' + i); if (i == bad) throw new Error('g'); yield 'x' + i; } } finally { log('gen over'); } })()));
    let i = 0; const w = when(); return watch('R', new Readable({ ...common('R'), read() { log('read'); w(() => { if (i == bad) this.destroy(new Error('r')); else log('push ' + this.push(i < n ? 'x' + i : null)); i++; }); } })); };
  const sink = (name = 'W') => { const w = when(), bad = r(6) == 0 ? r(3) : -1; let i = 0; const o = { ...common(name), write(c, _, cb) { log(name + ' write ' + c); const e = i++ == bad; w(() => cb(e ? new Error('w') : null)); } };
    if (r(4) == 0) o.writev = (l, cb) => { log('writev' + l.length); w(cb); };
    if (r(3) == 0) { const f = when(), e = r(6) == 0; o.final = (cb) => { log('final'); f(() => cb(e ? new Error('f') : null)); }; }
    return watch(name, new Writable(o)); };
  const mid = () => { if (r(3) == 0) return watch('T', new PassThrough(common('T'))); const w = when(), bad = r(7) == 0 ? r(3) : -1; let i = 0; const o = { ...common('T'), transform(c, _, cb) { log('tr ' + c); const e = i++ == bad; w(() => cb(e ? new Error('t') : null, c)); } };
    if (r(3) == 0) { const f = when(); o.flush = (cb) => { log('flush'); f(() => cb(null, 'z')); }; } return watch('T', new Transform(o)); };
  const done = (n) => (e) => log(n + ' ' + (e?.code ?? e?.message));
  const mode = seed % 10; ruler('t');
  if (mode == 0) { const s = source(); s.on('data', (c) => { log('data ' + c); if (r(3) == 0) { s.pause(); when()(() => s.resume()); } }); if (r(2)) finished(s, done('fin')); }
  if (mode == 1) { const s = source(), n = r(3) || undefined; s.on('readable', () => { log('readable'); for (let c; (c = s.read(n)) !== null;) log('got ' + c); }); }
  if (mode == 2) { const s = source(), b = r(5); (async () => { for await (const c of s) { log('got ' + c); if (b == 0) break; } log('after'); })().catch(done('caught')); }
  if (mode == 3 || mode == 4) { const s = mode == 3 ? sink() : mid(); if (mode == 4 && r(4)) when()(() => s.on('data', (c) => log('data ' + c))); if (r(2)) finished(s, done('fin'));
    for (let i = 0; i < 5; i++) { const k = r(12); when()(() => { log('op' + k); if (k < 4) log(s.write('w' + i)); else if (k < 7) log(s.write('w' + i, done('cb' + i))); else if (k == 7) s.cork(); else if (k == 8) s.uncork(); else if (k == 9 && i > 2) s.destroy(i == 3 ? new Error('d') : null); else if (i > 1) s.end(k == 10 ? 'e' : undefined, done('endcb')); }); } }
  if (mode == 5) { const s = source(); s.pipe(sink()); if (r(3) == 0) s.pipe(sink('V')); }
  if (mode == 6) source().pipe(mid()).pipe(sink());
  if (mode == 7) pipeline(source(), sink(), done('pl'));
  if (mode == 8) pipeline(source(), mid(), sink(), done('pl'));
  if (mode == 9) { const k = r(3); desc.push('k' + k); const g = async function* (s) { for await (const c of s) { log('g ' + c); yield c; } };
    S.promises.pipeline(...(k == 0 ? [source(), g, sink()] : k == 1 ? [['a', 'b'], sink()] : [source(), async (s) => { for await (const c of s) log('f ' + c); }])).then(done('ok'), done('no')); }
  let k = 0; const wait = () => { if (k++ < 25) return setImmediate(wait); console.log(seed + ' ' + (obj ? 'obj ' : '') + desc.join() + ' | ' + out.join(', ')); next(); }; wait();
}
let s = FROM; const go = () => s < N && setImmediate(() => run(s++, go)); go();
