const { execSync, execFileSync, spawnSync } = require('child_process');
const fs = require('fs');
const node = process.execPath;
const brief = ({ status, signal, error, output }) => console.log(status, signal, error?.code, output);
setImmediate(() => console.log('the loop turns only now'));
console.log(execSync(`${node} -p "1 + 1"`));
console.log(execFileSync(node, ['-e', 'process.stdin.pipe(process.stdout)'], { input: 'echo', encoding: 'utf8' }));
console.log(execFileSync(node, ['-e', 'setTimeout(console.log, 50, "inherited")'], { stdio: 'inherit' }));
brief(spawnSync(node, ['-e', 'console.error("no"); process.exit(2)'], { encoding: 'utf8' }));
brief(spawnSync(node, ['-e', 'setInterval(() => {}, 10)'], { timeout: 200, killSignal: 'SIGKILL', stdio: 'ignore' }));
brief(spawnSync('no-such-program'));
console.log(spawnSync(node, ['-p', '"x".repeat(4e6)'], { maxBuffer: 5e6 }).stdout.length, spawnSync(node, ['-p', '"x".repeat(4e6)']).error.code);
const folder = fs.mkdtempSync('/tmp/sync-');
fs.writeFileSync(`${folder}/job.js`, 'require("fs").writeFileSync("out.txt", String(require.main === module)); process.exit(9)');
try {
  execFileSync(node, ['job.js'], { cwd: folder });
} catch (error) {
  console.log(error.status, Object.keys(error), fs.readFileSync(`${folder}/out.txt`, 'utf8'));
}
fs.rmSync(folder, { recursive: true });
