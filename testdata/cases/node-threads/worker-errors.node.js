const { Worker } = require('worker_threads');
const run = (code, options) => new Promise((resolve) => {
  new Worker(code, { eval: true, ...options })
    .on('error', (error) => console.log('error', error instanceof Error ? [error.constructor.name, error.name, error.code, error.code === 'MODULE_NOT_FOUND' || error instanceof SyntaxError || error.message] : error))
    .on('exit', (status) => resolve(console.log('exit', status)));
});
(async () => {
  await run('throw new RangeError("too far")');
  await run('class Mine extends Error { name = "Mine"; code = "E_MINE" }; setTimeout(() => { throw new Mine("own") })');
  await run('Promise.reject(new TypeError("rejected"))');
  await run('throw { plain: true }');
  await run('let = = 1');
  await run('process.exit(7); console.log("not reached")');
  await run('process.exitCode = 4');
  await run('process.on("uncaughtException", (e) => console.log("caught", e.message)); throw new Error("inside")');
  await run('process.chdir("/")');
  await run('./no-such-file.js', { eval: false });
  for (const make of [() => new Worker('a.js'), () => new Worker(3), () => new Worker('./a.js', { workerData: () => 1 })]) {
    try { make(); } catch (error) { console.log(error.name, error.code, error.message); }
  }
})();
