// The sync, callback and promise forms see each other's writes.
// also: node10
const fs = require('fs');
const path = require('path');
const dir = fs.mkdtempSync('/tmp/case-');
const file = path.join(dir, 'a.txt');
const attempt = (act) => { try { act(); } catch (error) { console.log(error.code, error.syscall, error.errno); } };
fs.writeFileSync(file, 'héllo');
fs.appendFileSync(file, Buffer.from('21', 'hex'));
console.log(fs.readFileSync(file), fs.readFileSync(file, 'base64'), fs.statSync(file).size, fs.existsSync(file + 'x'));
attempt(() => fs.mkdirSync(dir));
attempt(() => fs.readFileSync(dir));
attempt(() => fs.rmdirSync(dir));
attempt(() => fs.writeFileSync(file, '', { flag: 'wx' }));
try { fs.readFileSync('none'); } catch (error) { console.log(error.message); }
fs.open(file, 'r', (error, fd) => fs.read(fd, Buffer.alloc(2), 0, 2, 1, (error, count, buffer) => {
  console.log(count, String(buffer));
  fs.close(fd, async () => {
    await fs.promises.rename(file, file + '2');
    console.log(await fs.promises.readdir(dir));
    const out = fs.createWriteStream(file);
    for (const name of ['open', 'ready', 'finish', 'close']) out.on(name, () => console.log('out', name));
    out.write('a', () => console.log('wrote a'));
    out.end('b');
    out.on('close', () => {
      console.log(fs.readFileSync(file, 'utf8'));
      for (const name of fs.readdirSync(dir)) fs.unlinkSync(path.join(dir, name));
      fs.rmdirSync(dir);
    });
  });
}));
