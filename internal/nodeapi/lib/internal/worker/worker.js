// https://nodejs.org/api/worker_threads.html#class-worker
const EventEmitter = library('events');
const { Hold, invalid } = library('internal');
const { environment, SHARE_ENV } = library('internal/worker/self');
const { variablesOf } = library('internal/process/launch');
const natives = binding.natives.Workers();
const MessageChannel = binding.interface('MessageChannel');

// Returns the part of a launch that says what to run.
function entryOf(filename, evaluates) {
  const evaluating = (Code) => ({ File: `${process.cwd()}/[worker eval]`, Evaluates: true, Code, Argv: ['[worker eval]'] });
  const running = (File) => ({ File, Argv: [File] });
  if (evaluates) {
    if (typeof filename === 'string') return evaluating(filename);
    throw binding.error('TypeError', 'ERR_INVALID_ARG_VALUE', "The property 'options.eval' must be false when 'filename' is not a string. Received true");
  }
  if (filename instanceof URL) {
    if (filename.protocol !== 'data:') return running(library('url').fileURLToPath(filename));
    const [, type, body] = filename.href.match(/^([^,]*),?(.*)/s);
    return evaluating(type.endsWith(';base64') ? Buffer.from(body, 'base64').toString() : library('querystring').unescape(body));
  }
  if (typeof filename !== 'string') throw invalid('filename', 'of type string or an instance of URL', filename);
  if (/^\.{0,2}\//.test(filename)) return running(library('path').resolve(filename));
  const advice = /^(file|data):/.test(filename) ? ` Wrap ${filename.startsWith('file') ? 'file://' : 'data:'} URLs with \`new URL\`.` : '';
  throw binding.error('TypeError', 'ERR_WORKER_PATH',
    `The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.${advice} Received "${filename}"`);
}

class Worker extends EventEmitter {
  #thread;
  #port;
  #hold = new Hold();
  #options;
  #streams = [];

  constructor(filename, options = {}) {
    super();
    const { workerData, transferList = [], argv = [], execArgv = process.execArgv, env = process.env, name = '' } = options;
    const entry = entryOf(filename, options.eval);
    const sharesEnv = env === SHARE_ENV;
    const launch = { ...entry, Argv: [...entry.Argv, ...argv.map(String)], ExecArgv: execArgv, Env: variablesOf(sharesEnv ? process.env : env), Dir: process.cwd() };
    const source = natives.newSource();
    const { port1, port2 } = new MessageChannel();
    for (const port of [port1, port2]) natives.hide(port, null, null);
    const gift = { parentPort: port2, workerData, environment, threadName: name, sharesEnv, hasStdin: !!options.stdin };
    this.#thread = natives.start(launch, source, gift, [port2, ...transferList]);
    this.#port = port1;
    this.#options = { ...options };
    this.#hold.set({ active: true });
    this.#thread.Link.Watch(() => this.emit('online'));
    this.#thread.Watch({
      capture: (fd, text) => this.#capture(fd, text),
      error: (error) => this.emit('error', error),
      exit: (code) => this.#onExit(code),
    });
    this.#forwardMessages();
    if (process.listenerCount('worker') > 0) binding.nextTick(() => process.emit('worker', this));
  }

  // Messages wait in the port until somebody listens for them.
  #forwardMessages() {
    const port = this.#port;
    const forward = (message) => this.emit('message', message);
    this.on('newListener', (type, listener) => {
      if (type !== 'message' || this.listenerCount(type) > 0) return;
      natives.hide(port, forward, listener);
      port.on(type, forward);
    });
    this.on('removeListener', (type) => type === 'message' && this.listenerCount(type) === 0 && port.off(type, forward));
  }

  // Reports whether the script takes the output, which otherwise goes on to the parent's own.
  #capture(fd, text) {
    const taken = !!this.#options[fd === 1 ? 'stdout' : 'stderr'];
    if (taken || this.#streams[fd]) this.#output(fd).push(text);
    return taken;
  }

  #output(fd) {
    if (!this.#streams[fd]) {
      this.#streams[fd] = new (library('stream').Readable)({ read() {} });
      if (!this.#thread) this.#streams[fd].push(null);
    }
    return this.#streams[fd];
  }

  #onExit(code) {
    const { Link } = this.#thread;
    try {
      for (let got = binding.receiveMessageOnPort(this.#port); got; got = binding.receiveMessageOnPort(this.#port)) this.emit('message', got.message);
      while (Link.Take());
    } finally {
      this.#thread = null;
      this.#hold.set({ active: false });
      this.#port.close();
    }
    for (const fd of [1, 2]) this.#streams[fd]?.push(null);
    this.emit('exit', code);
    this.removeAllListeners();
  }

  get threadId() {
    return this.#thread?.ID ?? -1;
  }

  get threadName() {
    return this.#thread ? (this.#options.name ?? '') : null;
  }

  get resourceLimits() {
    return this.#thread ? { ...this.#options.resourceLimits } : {};
  }

  get stdin() {
    if (!this.#options.stdin) return null;
    const send = (chunk, done) => done(void this.#thread?.Link.Send('worker.stdin', chunk, null));
    this.#streams[0] ??= new (library('stream').Writable)({ write: (chunk, _, done) => send(new Uint8Array(chunk), done), final: (done) => send(null, done) });
    return this.#streams[0];
  }

  get stdout() {
    return this.#output(1);
  }

  get stderr() {
    return this.#output(2);
  }

  get performance() {
    return binding.missing('worker_threads.Worker.prototype.performance');
  }

  postMessage(...args) {
    if (this.#thread) this.#port.postMessage(...args);
  }

  terminate() {
    if (!this.#thread) return Promise.resolve();
    this.ref();
    this.#thread.Terminate();
    return new Promise((resolve) => this.once('exit', resolve));
  }

  ref() {
    this.#hold.set({ referenced: true });
    this.#port.ref();
  }

  unref() {
    this.#hold.set({ referenced: false });
    this.#port.unref();
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }
}

for (const name of ['cpuUsage', 'getHeapSnapshot', 'getHeapStatistics', 'startCpuProfile', 'startHeapProfile']) {
  Object.defineProperty(Worker.prototype, name, { value: () => binding.missing(`worker_threads.Worker.prototype.${name}`), writable: true, configurable: true });
}

module.exports = { Worker };
