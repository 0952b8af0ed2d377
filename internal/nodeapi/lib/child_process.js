// A child is another simulated Node, on the same clock. No real program is ever started.
// https://nodejs.org/api/child_process.html
//
// Departure: node10 has Node 24's child_process, with its 'spawn' event, its options and its limit on output.
const { invalid } = library('internal');
const { ChildProcess, start } = library('internal/process/child');
const { commandOf, launchOf, spawnError, stdioOf } = library('internal/process/launch');

const MAX_BUFFER = 1024 * 1024;
const decoded = (bytes, encoding) => (Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes);

const spawn = (...args) => new ChildProcess()[start](commandOf(...args));

function fork(modulePath, ...rest) {
  if (typeof modulePath !== 'string' && !(modulePath instanceof URL)) throw invalid('modulePath', 'of type string or an instance of Buffer or URL', modulePath);
  const { file, args, options } = commandOf(binding.pathOf(String(modulePath)), ...rest);
  const { execPath = process.execPath, execArgv = binding.launch.Evaluates ? [] : process.execArgv, stdio = options.silent ? 'pipe' : 'inherit' } = options;
  const streams = typeof stdio === 'string' ? [stdio, stdio, stdio, 'ipc'] : stdio;
  if (!streams.includes('ipc')) {
    throw binding.error('Error', 'ERR_CHILD_PROCESS_IPC_REQUIRED', "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio");
  }
  return spawn(execPath, [...execArgv, file, ...args], { ...options, stdio: streams, shell: false });
}

function execFile(file, ...rest) {
  const callback = rest.find((argument) => typeof argument === 'function');
  const given = rest.filter((argument) => argument !== callback);
  const command = commandOf(file, ...given);
  const { encoding = 'utf8', maxBuffer = MAX_BUFFER, killSignal } = command.options;
  const child = new ChildProcess()[start]({ ...command, options: { ...command.options, stdio: 'pipe' } });
  const cmd = [file, ...(Array.isArray(given[0]) ? given[0] : [])].join(' ');
  let failure = null;
  let finished = false;

  const outputs = ['stdout', 'stderr'].map((name) => {
    const chunks = [];
    let room = maxBuffer;
    if (Buffer.isEncoding(encoding)) child[name].setEncoding(encoding);
    child[name].on('data', (chunk) => {
      chunks.push(chunk.slice(0, Math.max(room, 0)));
      room -= Buffer.byteLength(chunk, encoding);
      if (room >= 0) return;
      failure ??= binding.error('RangeError', 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      child[name].destroy();
      child.kill(killSignal);
    });
    return () => (Buffer.isEncoding(encoding) ? chunks.join('') : Buffer.concat(chunks));
  });

  const finish = (code, signal) => {
    if (finished) return;
    finished = true;
    const [stdout, stderr] = outputs.map((whole) => whole());
    if (code !== 0) failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), { code, killed: child.killed, signal });
    callback?.(failure && Object.assign(failure, { cmd }), stdout, stderr);
  };
  return child.on('close', finish).on('error', (error) => {
    failure = error;
    finish();
  });
}

function shellArguments(command, options) {
  if (typeof command !== 'string') throw invalid('command', 'of type string', command);
  return [command, { ...(typeof options === 'object' && options), shell: options?.shell || true }];
}

const exec = (command, ...rest) => execFile(...shellArguments(command, rest[0]), rest.find((argument) => typeof argument === 'function'));

for (const run of [exec, execFile]) {
  const promised = (...args) => {
    let child;
    const promise = new Promise((resolve, reject) => {
      child = run(...args, (error, stdout, stderr) => (error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr })));
    });
    return Object.assign(promise, { child });
  };
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
}

// via is the function that the script called, which the loop is blocked in.
function runSync(via, command) {
  const { input = '', timeout, maxBuffer = MAX_BUFFER, killSignal, encoding, stdio } = command.options;
  const { ways, piped } = stdioOf(stdio);
  const launch = launchOf(command);
  if (!launch) return { error: spawnError('ENOENT', 'spawnSync', command), status: null, signal: null, output: null, pid: 0, stdout: undefined, stderr: undefined };
  const child = binding.natives.Children().spawn(launch, input === '' ? ways : [stdioOf().ways[0], ...ways.slice(1)]);
  const kill = () => library('internal/process/signals').send(child.ID, killSignal);
  const { Code, Signal, Failure, Output } = child.Await(via, Buffer.from(input), timeout || Infinity, maxBuffer ?? Infinity, kill);
  const output = piped.map((isPiped, fd) => (isPiped && fd > 0 ? decoded(Buffer.from(Output[fd]), encoding) : null));
  const failure = Failure && { error: spawnError(Failure, 'spawnSync', command) };
  return { ...failure, status: Signal ? null : Code, signal: Signal || null, output, pid: child.ID, stdout: output[1], stderr: output[2] };
}

function outputOf(via, file, ...rest) {
  const command = commandOf(file, ...rest);
  const result = runSync(via, command);
  if (!command.options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const cmd = [file, ...(Array.isArray(rest[0]) ? rest[0] : [])].join(' ');
  throw Object.assign(result.error ?? new Error(`Command failed: ${cmd}${result.stderr?.length > 0 ? `\n${result.stderr}` : ''}`), result);
}

module.exports = {
  ChildProcess,
  spawn,
  fork,
  exec,
  execFile,
  spawnSync: (...args) => runSync('spawnSync', commandOf(...args)),
  execSync: (command, options) => outputOf('execSync', ...shellArguments(command, options)),
  execFileSync: (...args) => outputOf('execFileSync', ...args),
};
