// The file system's operations. Each is a generator that yields before every
// system call, so one definition serves the callback, promise and sync forms.
// The system calls here are those that Node makes, which decides who finishes first.
const { disk } = binding;
const { Buffer } = library('buffer');
const { resolve, dirname } = library('path');
const { errnos, systemError, invalid } = library('internal');

const descriptors = new Map();
let lastDescriptor = 16;

const fail = (code) => {
  throw { code };
};

const nameOf = (path) => {
  if (typeof path === 'string') return path;
  if (path instanceof Uint8Array || path?.protocol === 'file:') return binding.pathOf(String(path));
  throw invalid('path', 'a string, a Buffer or a URL', path);
};

// One system call on up to two paths. The loop's thread pool runs it after the yield.
function* syscall(name, paths, act, last = true) {
  const [path, dest] = paths.map(nameOf);
  const files = paths.map((each) => resolve(nameOf(each)));
  yield { name, last };
  try {
    return act(...files);
  } catch (thrown) {
    const { code } = thrown;
    if (!errnos[code]) throw thrown;
    const outside = code === 'ENOENT' && path && !/^\/tmp\b/.test(files[0]) && !`${files[0]}/`.startsWith(`${disk.mountPoint}/`);
    const where = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
    const hint = outside ? ' (it is outside the folder that the program may read: see --root)' : '';
    throw systemError(code, name, `${code}: ${errnos[code][1]}, ${name}${where}${hint}`, { ...(path !== undefined && { path }), ...(dest && { dest }) });
  }
}

const exists = (file) => {
  try {
    return !!disk.find(file);
  } catch {
    return false;
  }
};

const opened = (fd) => descriptors.get(fd) ?? fail('EBADF');
const optionsOf = (options) => (typeof options === 'string' ? { encoding: options } : options ?? {});

class Entry {
  #isDir;

  constructor(inode) {
    this.#isDir = disk.isDir(inode);
  }

  isFile() {
    return !this.#isDir;
  }

  isDirectory() {
    return this.#isDir;
  }

  isSymbolicLink() {
    return false;
  }
}

class Dirent extends Entry {}

// Departure: every time is the start of the run, so that no run depends on when a file was saved.
class Stats extends Entry {
  constructor(inode) {
    super(inode);
    this.mode = this.isFile() ? 0o100644 : 0o40755;
    this.size = disk.size(inode);
    for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) Object.assign(this, { [`${name}Ms`]: binding.epoch, [name]: new Date(binding.epoch) });
  }
}

const open = (path, flags, last) => syscall('open', [path], (file) => {
  if (!/^(r|rs|[wa][xs]?)\+?$/.test(flags)) fail('EINVAL');
  if (file === '/dev/stdin') return 0;
  if (flags[0] !== 'r' && (flags.includes('x') || !exists(file))) disk.createFile(file);
  const inode = disk.open(file);
  const writes = flags[0] !== 'r' || flags.includes('+');
  if (writes && disk.isDir(inode)) fail('EISDIR');
  if (flags[0] === 'w') disk.resize(inode, 0);
  descriptors.set(++lastDescriptor, { inode, position: 0, writes, reads: flags[0] === 'r' || flags.includes('+'), appends: flags[0] === 'a' });
  return lastDescriptor;
}, last);

const close = (fd) => syscall('close', [], () => void (fd === 0 || descriptors.delete(fd) || fail('EBADF')));
const fstat = (fd, last) => syscall('fstat', [], () => new Stats(opened(fd).inode), last);

const transfer = (direction, fd, bytes, position, last) => syscall(direction, [], () => {
  if (direction === 'write' && (fd === 1 || fd === 2)) {
    binding.writeBytes(fd === 1 ? 'stdout' : 'stderr', bytes);
    return bytes.length;
  }
  if (direction === 'read' && fd === 0) return binding.natives.Stdin().read(bytes);
  const file = opened(fd);
  if (!file[`${direction}s`]) fail('EBADF');
  if (disk.isDir(file.inode)) fail('EISDIR');
  const follows = position == null || position < 0;
  const at = direction === 'write' && file.appends ? disk.size(file.inode) : follows ? file.position : Number(position);
  const count = disk[direction](file.inode, bytes, at);
  if (follows) file.position = at + count;
  return count;
}, last);

// Runs use with a descriptor, and opens and closes one for it if it was given a path.
function* withFile(path, flags, use) {
  if (typeof path === 'number') return yield* use(path);
  const fd = yield* open(path, flags, false);
  try {
    return yield* use(fd);
  } finally {
    yield* close(fd);
  }
}

const writeFile = (usualFlag) => (path, data, options) => {
  if (typeof data !== 'string' && !(data instanceof Uint8Array)) throw invalid('data', 'a string or a Buffer', data);
  const { encoding, flag = usualFlag } = optionsOf(options);
  const bytes = Buffer.from(data, encoding);
  return withFile(path, flag, function* (fd) {
    yield* transfer('write', fd, bytes, null, false);
  });
};

const makeDirs = (file) => {
  if (exists(file)) return undefined;
  const first = makeDirs(dirname(file));
  disk.createDir(file);
  return first ?? file;
};

const stat = (name) => (path, options) =>
  syscall(name, [path], (file) => (options?.throwIfNoEntry === false && !exists(file) ? undefined : new Stats(disk.find(file))));

const operations = {
  open: (path, flags) => open(path, flags ?? 'r'),
  close,
  fstat: (fd) => fstat(fd),
  stat: stat('stat'),
  lstat: stat('lstat'),
  access: (path) => syscall('access', [path], (file) => void disk.find(file)),
  realpath: (path) => syscall('realpath', [path], (file) => disk.find(file) && file),

  read(fd, buffer, ...rest) {
    const { offset, length, position } = typeof rest[0] === 'object' && rest[0] ? rest[0] : { offset: rest[0], length: rest[1], position: rest[2] };
    return transfer('read', fd, buffer.subarray(offset ?? 0).subarray(0, length ?? undefined), position);
  },
  write(fd, data, ...rest) {
    if (typeof data === 'string') return transfer('write', fd, Buffer.from(data, rest[1]), rest[0]);
    return transfer('write', fd, data.subarray(rest[0] ?? 0).subarray(0, rest[1] ?? undefined), rest[2]);
  },
  readFile(path, options) {
    const { encoding, flag = 'r' } = optionsOf(options);
    return withFile(path, flag, function* (fd) {
      const whole = Buffer.alloc(fd === 0 ? binding.natives.Stdin().left() : (yield* fstat(fd, false)).size);
      const read = whole.subarray(0, yield* transfer('read', fd, whole, null, false));
      if (/^utf-?8$/i.test(encoding) && descriptors.has(fd)) disk.hintIfGarbled(opened(fd).inode);
      return encoding ? read.toString(encoding) : read;
    });
  },
  writeFile: writeFile('w'),
  appendFile: writeFile('a'),
  copyFile: (from, to) => syscall('copyfile', [from, to], (source, target) => {
    runSync(operations.writeFile(target, runSync(operations.readFile(source))));
  }),

  readdir: (path, options) => syscall('scandir', [path], (file) => [...disk.names(file)].map((name) =>
    (options?.withFileTypes ? Object.assign(new Dirent(disk.find(resolve(file, name))), { name, parentPath: nameOf(path) }) : name))),
  mkdir: (path, options) => syscall('mkdir', [path], (file) => (options?.recursive ? makeDirs(file) : disk.createDir(file))),
  mkdtemp: (prefix) => syscall('mkdtemp', [prefix], () => {
    const name = prefix + String(++lastDescriptor).padStart(6, '0');
    disk.createDir(resolve(name));
    return name;
  }),
  rename: (from, to) => syscall('rename', [from, to], disk.rename),
  unlink: (path) => syscall('unlink', [path], (file) => (disk.isDir(disk.find(file)) ? fail('EISDIR') : disk.remove(file))),
  rmdir: (path) => syscall('rmdir', [path], (file) => (disk.names(file).length > 0 ? fail('ENOTEMPTY') : disk.remove(file))),
  rm: (path, options) => syscall('lstat', [path], (file) => {
    if (options?.force && !exists(file)) return;
    if (disk.isDir(disk.find(file)) && !options?.recursive) fail('EISDIR');
    disk.remove(file);
  }),
};

function runSync(operation) {
  for (;;) {
    const { done, value } = operation.next();
    if (done) return value;
  }
}

// Sends each system call to the thread pool in turn. callback is the script's own, for the trace.
function runAsync(via, operation, callback, finish = callback) {
  const submit = ({ name, last }) => binding.work(via.endsWith(name) ? via : `${via} (${name})`, last ? callback : null, () => {
    let step;
    try {
      step = operation.next();
    } catch (error) {
      return void finish(error);
    }
    if (step.done) finish(null, step.value);
    else submit(step.value);
  });
  submit(operation.next().value);
}

module.exports = { operations, runSync, runAsync, optionsOf, Stats, Dirent };
