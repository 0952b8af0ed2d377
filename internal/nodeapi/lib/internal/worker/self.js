// What a thread knows of itself. In a worker this runs before the script.
const natives = binding.natives.Workers();

module.exports = {
  isMainThread: true,
  threadId: 0,
  threadName: '',
  parentPort: null,
  workerData: null,
  environment: new Map(),
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
};

if (binding.launch.Worker) {
  const { sharesEnv, hasStdin, ...given } = natives.gift();
  const process = library('process');
  const link = natives.self();
  Object.assign(module.exports, given, { isMainThread: false, threadId: natives.id() });
  if (sharesEnv) process.env = natives.parentEnv();
  for (const name of ['abort', 'chdir']) {
    process[name] = () => {
      throw binding.error('TypeError', 'ERR_WORKER_UNSUPPORTED_OPERATION', `process.${name}() is not supported in workers`);
    };
  }

  // The only messages that a parent sends are the chunks of standard input, and null at its end.
  const hold = new (library('internal').Hold)();
  let stdin;
  const openStdin = () => {
    stdin ??= new (library('stream').Readable)({ read: () => (hasStdin ? hold.set({ active: true }) : stdin.push(null)) });
    return stdin;
  };
  Object.defineProperty(process, 'stdin', { get: openStdin, enumerable: true, configurable: true });
  link.Watch((chunk) => {
    hold.set({ active: false });
    openStdin().push(chunk);
  });
  link.Send('worker.online', 'online', null);
}
