// also: node10
const { fork } = require('child_process');
if (process.send) {
  if (process.argv[2] === 'graceful') process.on('SIGTERM', (name) => process.send(`heard ${name}`, () => setTimeout(process.exit, 100, 5)));
  process.on('exit', () => console.log('its own exit'));
  process.send('ready');
  setInterval(() => {}, 1000);
} else {
  const run = (manner, signal) => new Promise((resolve) => {
    const child = fork(__filename, [manner]);
    child.on('message', (text) => console.log(text, text === 'ready' && [child.kill(signal), child.killed]));
    child.on('close', (...how) => resolve(console.log(how, child.signalCode, child.kill())));
  });
  run('plain').then(() => run('graceful')).then(() => run('graceful', 'SIGKILL')).then(() => {
    process.on('SIGINT', () => process.exit(console.log('own signal')));
    process.kill(process.pid, 'SIGINT');
    console.log('sent');
    setTimeout(() => {}, 1000);
  });
}
