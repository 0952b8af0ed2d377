// Files as people save them.
const script = 'console.log("one"); setTimeout(() => console.log("two"));';
const gbk = (before, after) => Buffer.concat([Buffer.from(before), Buffer.from('bfaacabc', 'hex'), Buffer.from(after)]); // 开始
const on = (command, files, ...more) => ({ files, args: [command, Object.keys(files)[0], ...more] });
const fence = (language, code, end = '\n') => ['```' + language, code, '```', ''].join(end);
const ran = [/one\ntwo/];

export default {
  'a fenced script': { ...on('run', { 'p.js': fence('js', script, '\r\n') }), prints: ran },
  'a fenced script on Node': { ...on('run', { 'p.ts': fence('typescript', script) }, '--host', 'node'), prints: ran },
  'a fenced page': { ...on('run', { 'p.html': fence('html', `<!doctype html><script>console.log(document.compatMode)</script>`) }), prints: [/CSS1Compat/] },
  'a fence among prose': { ...on('run', { 'p.js': `Here is the code:\n${fence('js', script)}` }), status: [1], prints: [/Markdown/] },
  'a script saved as a page': { ...on('check', { 'p.html': script }), status: [2], prints: [/\.js/] },
  'a page of plain text': on('check', { 'p.html': 'Some words (and more words) here' }),
  'a script that closes itself': { ...on('check', { 'p.html': '<script src="a.js" /><p>text</p>', 'a.js': script }), status: [2], prints: [/<\/script>/] },
  'the charset of a script': { ...on('run', { 'p.html': '<script src=a.js charset=GB2312></script>', 'a.js': gbk('console.log("', '")') }), prints: [/开始/] },
  'unreadable bytes in fetched text': { ...on('run', { 'p.js': 'fetch("a.json").then((r) => r.json())', 'a.json': gbk('"', '"') }), prints: [/a\.json:1/] },
  'a module in UTF-16': { ...on('run', { 'p.mjs': Buffer.from(`\ufeff${script}`, 'utf16le') }), status: [1], prints: [/p\.mjs:1 .*UTF-8/] },
  'an invisible character': { ...on('run', { 'p.js': `\u2060${script}` }), status: [1], prints: [/U\+2060/] },
  'expected output with spaces and CR': on('check', { 'p.js': script, 'out.txt': 'one  \rtwo\t\r \r' }, '--expect', 'out.txt'),
  'expected output that differs': { ...on('check', { 'p.js': script, 'out.txt': ' one\rtwo' }, '--expect', 'out.txt'), status: [1] },
};
