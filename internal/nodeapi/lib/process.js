// https://nodejs.org/api/process.html
const EventEmitter = library('events');
const { nextTick, nanoseconds, launch } = binding;
const { pid, ppid, began, clonesPlainly } = binding.natives.Process();
const version = binding.node10 ? '10.24.1' : '24.0.0';
let cwd = launch.Dir;

// Whatever is stored in the environment becomes a string.
const env = new Proxy({}, { set: (variables, name, value) => Reflect.set(variables, name, `${value}`) });
clonesPlainly(env);
for (const variable of launch.Env) env[variable.slice(0, variable.indexOf('='))] = variable.slice(variable.indexOf('=') + 1);

// Writing to a pipe is synchronous, and only the callback waits.
const output = (name, fd) => Object.assign(new EventEmitter(), {
  fd,
  writable: true,
  write(chunk, ...rest) {
    if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) throw library('internal').invalid('chunk', 'a string or a Buffer', chunk);
    binding[typeof chunk === 'string' ? 'write' : 'writeBytes'](name, chunk);
    if (typeof rest.at(-1) === 'function') nextTick(rest.at(-1), null);
    return true;
  },
});

function hrtime([seconds, nanos] = [0, 0]) {
  const elapsed = nanoseconds() - seconds * 1e9 - nanos;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

const process = Object.assign(new EventEmitter(), {
  title: 'node',
  version: `v${version}`,
  versions: { node: version },
  release: { name: 'node' },
  platform: 'linux',
  arch: 'x64',
  pid,
  ppid,
  domain: null,
  env,
  execPath: '/usr/bin/node',
  argv: ['/usr/bin/node', ...launch.Argv],
  argv0: 'node',
  execArgv: [...launch.ExecArgv],
  stdout: output('stdout', 1),
  stderr: output('stderr', 2),
  nextTick,
  hrtime,
  uptime: () => (nanoseconds() - began) / 1e9,
  kill: (...args) => library('internal/process/signals').kill(...args),
  cwd: () => cwd,
  chdir(dir) {
    library('fs').readdirSync(dir); // which throws unless it is a folder
    cwd = library('path').resolve(dir);
  },
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    binding.exit();
  },
  emitWarning(warning, type = 'Warning') {
    if (typeof warning === 'string') warning = Object.assign(new Error(warning), { name: type?.type ?? (typeof type === 'string' ? type : 'Warning') });
    nextTick(() => {
      binding.write('warn', `${warning.name}: ${warning.message}`);
      process.emit('warning', warning);
    });
  },
});

module.exports = Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process' },
  stdin: { get: () => library('internal/stdin'), enumerable: true, configurable: true },
  mainModule: { get: () => binding.createRequire(binding.mainFile).main },
  exitCode: {
    enumerable: true,
    get: () => binding.exitCode() ?? undefined,
    set(code) {
      if (code != null && (typeof code === 'object' || !Number.isInteger(Number(code)))) throw library('internal').invalid('code', 'an integer', code);
      binding.setExitCode(code == null ? code : Number(code));
    },
  },
});
