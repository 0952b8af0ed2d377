const { spawn, spawnSync } = require('child_process');
const zlib = require('zlib');
const node = (code) => [process.execPath, ['-e', code]];
const packed = spawnSync(...node('process.stdout.write(zlib.gzipSync(fs.readFileSync(0)))'), { input: 'bytes stay bytes' }).stdout;
console.log(String(zlib.gunzipSync(packed)));
const source = spawn(...node('let i = 0; const t = setInterval(() => console.log("line", i) || (++i > 2 && clearInterval(t)), 30)'));
const filter = spawn(...node('readline.createInterface({ input: process.stdin }).on("line", (l) => console.log(l.toUpperCase())).on("close", () => console.log("end"))'));
source.stdout.pipe(filter.stdin);
require('stream/consumers').text(filter.stdout).then((text) => console.log(JSON.stringify(text)));
