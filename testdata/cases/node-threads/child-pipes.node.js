// also: node10
const { spawn } = require('child_process');
if (process.argv[2] === 'shout') {
  process.stdin.setEncoding('utf8').on('data', (text) => process.stdout.write(text.toUpperCase())).on('end', () => {
    console.error(process.env.GREETING, process.argv.slice(3));
    process.exitCode = 2;
  });
} else {
  const child = spawn(process.execPath, [__filename, 'shout', 'a b'], { env: { GREETING: 'hi' } });
  const got = { stdout: '', stderr: '' };
  for (const name of Object.keys(got)) child[name].on('data', (chunk) => { got[name] += chunk; });
  child.stdin.write('one ');
  child.stdout.once('data', () => child.stdin.end('two'));
  child.on('exit', (...how) => console.log('exit', how, child.exitCode));
  child.on('close', (...how) => console.log('close', how, got));
  console.log(typeof child.pid, child.pid === process.pid, child.connected, child.exitCode, child.send);
}
