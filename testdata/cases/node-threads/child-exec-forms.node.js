const { exec, execFile, spawn } = require('child_process');
const { promisify } = require('util');
const node = process.execPath;
const show = (error) => console.log(error.name, error.code, error.killed, error.signal, [error.stdout, error.stderr]);
(async () => {
  console.log(await promisify(exec)(`WHO='the world' ${node} -e "console.log('hello', process.env.WHO, process.argv[1])" $WORD`, { env: { WORD: 'again' } }));
  console.log(await promisify(execFile)(node, ['-p', '6 * 7'], { encoding: 'buffer' }));
  await promisify(execFile)(node, ['-e', 'console.log(1); console.error(2); process.exit(3)']).catch(show);
  await promisify(execFile)(node, ['-e', 'setInterval(() => {}, 10)'], { timeout: 200 }).catch(show);
  await promisify(execFile)(node, ['-p', '"x".repeat(99)'], { maxBuffer: 5 }).catch(show);
  await promisify(execFile)(node, ['-e', 'setInterval(() => {}, 10)'], { signal: AbortSignal.timeout(100) }).catch(show);
  await promisify(execFile)(node, ['-e', 'throw new Error("broken")']).catch((error) => console.log(error.code, error.stderr.includes('Error: broken')));
  await promisify(exec)('no-such-program now').catch((error) => console.log(error.code, error.cmd, error.stderr.includes('no-such-program: not found')));
  await promisify(execFile)('no-such-program', ['now']).catch((error) => console.log({ ...error }));
  const child = spawn('no-such-program');
  for (const type of ['spawn', 'error', 'exit', 'close']) child.on(type, (first, second) => console.log(type, first.code ?? first, second, child.pid));
})();
