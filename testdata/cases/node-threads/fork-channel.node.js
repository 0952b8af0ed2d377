const { fork } = require('child_process');
if (process.send) {
  setTimeout(() => process.on('message', (got) => process.send([got, typeof got.when])), 100);
  process.on('disconnect', () => setTimeout(() => console.log('child is alone', process.connected), 100));
} else {
  const run = (serialization) => new Promise((resolve) => {
    const child = fork(__filename, { serialization });
    child.send({ when: new Date(0), gone: undefined, set: new Set([1]) }, (error) => console.log('sent', error));
    child.on('message', (got) => {
      console.log(got);
      child.disconnect();
      console.log(child.connected, child.send('late'));
    });
    for (const type of ['spawn', 'disconnect', 'error', 'exit', 'close']) child.on(type, (value) => console.log(type, value?.code ?? value));
    child.on('exit', () => setTimeout(resolve, 50));
  });
  run('json').then(() => run('advanced'));
}
