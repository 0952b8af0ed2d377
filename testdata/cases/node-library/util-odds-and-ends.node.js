const util = require('node:util');
const options = { name: { type: 'string', short: 'n' }, loud: { type: 'boolean', short: 'l' }, tag: { type: 'string', multiple: true, default: [] } };
for (const args of [['-lnLi', '--tag', 'a', '--tag=b', '--no-loud', 'file', '--', '-x'], ['-n', 'Li'], ['--what'], ['--name'], ['--loud=1'], ['-n', '-l']]) {
  try {
    console.log(JSON.stringify(util.parseArgs({ args, options, allowPositionals: true, allowNegative: true, tokens: true })));
  } catch (error) {
    console.log(error.code, error.message);
  }
}
console.log(util.parseArgs({ args: ['-ab', '--c=1', 'd'], strict: false }));

const values = [
  new Date(), /a/, new Map(), new Set().values(), new WeakSet(), Promise.resolve(), new Proxy({}, {}), Object('a'), Object(1n), Buffer.alloc(1),
  new DataView(new ArrayBuffer(1)), new ArrayBuffer(1), async () => {}, function* () {}, (function* () {})(), new TypeError('a'), Object.create(Date.prototype), null,
];
for (const value of values) console.log(Object.keys(util.types).filter((name) => util.types[name](value)).sort().join());

const styled = util.styleText(['red', 'bold'], 'x', { validateStream: false });
console.log(JSON.stringify(styled), util.stripVTControlCharacters(styled), util.styleText('green', 'plain'));
console.log(util.formatWithOptions({ depth: 0 }, '%O and', { a: { b: 1 } }, [[1]]), util.getSystemErrorName(-2), util.toUSVString('a\ud800'));
console.log(util.parseEnv('A=1\n# note\nB="two words"'), util.diff('abc', 'axc'), util.isDeepStrictEqual([1], [1]), util.debuglog('app').enabled);
const type = new util.MIMEType('Text/HTML; Charset="utf-8"; a="b c"');
console.log(type.essence, type.params.get('charset'), String(type), new util.TextDecoder().decode(new util.TextEncoder().encode('中')));
const controller = new AbortController();
util.aborted(controller.signal, util).then(() => console.log('aborted'));
controller.abort();
