// https://nodejs.org/api/fs.html
const { operations, runSync, runAsync, Stats, Dirent } = library('internal/syscalls');
const custom = Symbol.for('nodejs.util.promisify.custom');

const fs = {
  Stats,
  Dirent,
  constants: { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 },
  get ReadStream() {
    return library('internal/filestreams').ReadStream;
  },
  get WriteStream() {
    return library('internal/filestreams').WriteStream;
  },
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  exists: (path, callback) => fs.access(path, (error) => callback(!error)),
  existsSync(path) {
    try {
      return !fs.accessSync(path);
    } catch {
      return false;
    }
  },
  get promises() {
    return library('fs/promises');
  },
};

for (const [name, operation] of Object.entries(operations)) {
  const passesBuffer = name === 'read' || name === 'write';
  fs[`${name}Sync`] = (...args) => runSync(operation(...args));
  fs[name] = (...args) => {
    const callback = name === 'close' && args.length === 1 ? () => {} : binding.callback(args.pop());
    runAsync(`fs.${name}`, operation(...args), callback, (error, result) => {
      if (error || result === undefined) callback(error);
      else if (passesBuffer) callback(null, result, args[1]);
      else callback(null, result);
    });
  };
  Object.defineProperty(fs[name], 'name', { value: name });
  if (passesBuffer) {
    fs[name][custom] = (...args) => new Promise((resolve, reject) => {
      fs[name](...args, (error, count, buffer) => (error ? reject(error) : resolve({ [name === 'read' ? 'bytesRead' : 'bytesWritten']: count, buffer })));
    });
  }
}
fs.exists[custom] = (path) => new Promise((resolve) => fs.exists(path, resolve));

module.exports = fs;
