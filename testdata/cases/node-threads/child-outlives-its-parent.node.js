// also: node10
if (process.argv[2]) {
  setTimeout(() => console.log('the child goes on'), 200);
} else {
  require('child_process').spawn(process.execPath, [__filename, 'child'], { stdio: 'inherit', detached: true }).unref();
  process.on('exit', () => console.log('the parent ends'));
}
