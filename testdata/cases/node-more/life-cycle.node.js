// beforeExit comes again after new work; unreferenced work does not hold the loop; exit comes last.
// also: node10
let rounds = 0;
process.on('beforeExit', (code) => {
  console.log('beforeExit', code);
  process.nextTick(() => console.log('tick in beforeExit'));
  if (rounds++ < 2) setTimeout(() => console.log('more work'), 5);
});
process.on('exit', (code) => {
  console.log('exit', code, process.exitCode);
  setTimeout(() => console.log('never'));
  process.nextTick(() => console.log('tick in exit'));
});
setTimeout(() => console.log('never'), 500).unref();
setTimeout(() => console.log('unreferenced, but in time'), 5).unref();
setTimeout(() => { process.exitCode = 4; }, 30);
process.stdout.write('no newline, ', () => console.log('written'));
