// Turns a command into the launch of a simulated Node. No other program can start.
const { invalid } = library('internal');

const WHY = 'frameloop starts no real program, and simulates only node';
const SHELL = '/bin/sh';

const variablesOf = (env) => Object.entries(env).filter(([, value]) => value !== undefined).map(([name, value]) => `${name}=${value}`);
const isNode = (file) => /(^|\/)node$/.test(file);

// Reads (file, args, options), of which the last two may be left out.
function commandOf(file, ...rest) {
  if (typeof file !== 'string') throw invalid('file', 'of type string', file);
  if (file === '') throw binding.error('TypeError', 'ERR_INVALID_ARG_VALUE', "The argument 'file' cannot be empty. Received ''");
  const [args, options] = Array.isArray(rest[0]) || rest[0] == null ? rest : [[], rest[0]];
  if (options != null && typeof options !== 'object') throw invalid('options', 'of type object', options);
  const words = [file, ...(args ?? []).map(String)];
  if (!options?.shell) return { file, args: words.slice(1), options: { ...options } };
  return { file: typeof options.shell === 'string' ? options.shell : SHELL, args: ['-c', words.join(' ')], options: { ...options } };
}

// Returns the words of one simple command, with their quotes and variables worked out, or null if it needs more of a shell.
function wordsOf(line, env) {
  const part = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^\s'"\\|&;<>()*?]+)|([ \t]+)/sy;
  const expand = (text) => text.replace(/\\([$`"\\])|\$(\w+)|\$\{(\w+)\}/g, (_, escaped, name, braced) => escaped ?? env[name ?? braced] ?? '');
  const words = [];
  let open = false;
  while (part.lastIndex < line.length) {
    const [matched, single, double, escaped, bare, space] = part.exec(line) ?? [];
    if (!matched || /(^|[^\\])(`|\$\()/.test(double ?? bare ?? '')) return null;
    if (!space) words.push((open ? words.pop() : '') + (single ?? escaped ?? expand(double ?? bare)));
    open = !space;
  }
  return words;
}

const evaluating = (Code, Dir) => ({ File: `${Dir}/[eval]`, Evaluates: true, Code });

// Reads Node's own command line.
function nodeLaunch(args, Dir) {
  const ExecArgv = [];
  const rest = [...args];
  let code;
  let prints = false;
  while (rest[0]?.startsWith('-') && rest[0] !== '-') {
    const flag = rest.shift();
    if (flag === '--') break;
    const [, name, attached] = flag.match(/^([^=]*)(?:=(.*))?$/s);
    ExecArgv.push(flag);
    if (/^(-r|--require|--import|--test|--watch|--check|-c|--env-file)$/.test(name)) binding.missing(`node ${name}`);
    if (name === '-v' || name === '--version') code = 'console.log(process.version)';
    prints ||= /^(-p|-pe|--print)$/.test(name);
    if (/^(-e|--eval|-p|-pe|--print)$/.test(name) && rest[0] !== '-e') {
      code = attached ?? rest.shift() ?? '';
      if (attached === undefined) ExecArgv.push(code);
    }
  }
  if (code !== undefined) return { ...evaluating(prints ? `console.log(eval(${JSON.stringify(code)}))` : code, Dir), ExecArgv, Argv: rest };
  if (rest.length === 0 || rest[0] === '-') return { ...evaluating("let c = ''; process.stdin.on('data', (d) => { c += d; }).on('end', () => eval(c));", Dir), ExecArgv, Argv: rest };
  const File = library('path').resolve(Dir, rest[0]);
  return { File, ExecArgv, Argv: [File, ...rest.slice(1)] };
}

// Returns what a command launches, or null if there is no such program or folder.
function launchOf({ file, args, options }) {
  const Dir = library('path').resolve(binding.pathOf(String(options.cwd ?? '')));
  if (options.cwd && !library('fs').existsSync(Dir)) return null;
  const env = { ...(options.env ?? process.env) };
  let words = [file, ...args];
  const isShell = /(^|\/)(ba|z|da)?sh$/.test(file) && args[0] === '-c' && args.length > 1;
  if (isShell) words = wordsOf(args[1].trim(), env) ?? [isNode(args[1].trim().split(/\s/)[0]) ? file : args[1].trim().split(/\s/)[0]];
  while (isShell && /^\w+=/.test(words[0])) {
    const [, name, value] = words.shift().match(/^(\w+)=(.*)/s);
    env[name] = value;
  }
  const common = { Dir, Env: variablesOf(env) };
  if (isNode(words[0])) return { ...nodeLaunch(words.slice(1), Dir), ...common };
  binding.natives.Children().refuse(words[0] ?? file);
  if (!isShell) return null;
  // The shell is there, and says that the program is not.
  const complaint = JSON.stringify(`${SHELL}: 1: ${words[0]}: not found (${WHY})`);
  return { ...evaluating(`console.error(${complaint}); process.exitCode = 127;`, Dir), ...common };
}

function spawnError(code, syscall, { file, args }) {
  const why = code === 'ENOENT' && !isNode(file) ? ` (${WHY})` : '';
  const errno = { ENOENT: -2, ENOBUFS: -105, ETIMEDOUT: -110 }[code];
  return Object.assign(new Error(`${syscall} ${file} ${code}${why}`), { errno, code, syscall: `${syscall} ${file}`, path: file, spawnargs: args });
}

const PIPED = -1;
const IGNORED = -2;

// Returns how the child gets each of its three streams, and whether it has an IPC channel.
function stdioOf(stdio = 'pipe') {
  const list = typeof stdio === 'string' ? [stdio, stdio, stdio] : stdio;
  if (list.slice(3).some((way) => way != null && way !== 'ipc' && way !== 'ignore')) binding.missing('child_process with more than three streams');
  const ways = [0, 1, 2].map((fd) => {
    const way = list[fd]?.fd ?? list[fd] ?? 'pipe';
    if ([0, 1, 2].includes(way)) return way;
    if (typeof way !== 'string') binding.missing("child_process with a file or a stream as a child's stdio");
    const known = { pipe: PIPED, overlapped: PIPED, ignore: IGNORED, ipc: IGNORED, inherit: fd }[way];
    if (known === undefined) throw binding.error('TypeError', 'ERR_INVALID_ARG_VALUE', `The argument 'stdio' is invalid. Received ${binding.inspect(way)}`);
    return known;
  });
  return { ways, piped: ways.map((way) => way === PIPED), ipc: list.includes('ipc') };
}

module.exports = { variablesOf, commandOf, launchOf, spawnError, stdioOf };
