// https://nodejs.org/api/fs.html#promises-api
const { operations, runAsync } = library('internal/syscalls');

// The result passes through an async function, as in Node, so it arrives a tick after the system call's.
const call = async (name, ...args) => await new Promise((resolve, reject) => {
  runAsync(`fs.promises.${name}`, operations[name](...args), (error, result) => (error ? reject(error) : resolve(result)));
});

class FileHandle {
  constructor(fd) {
    this.fd = fd;
  }

  async read(buffer = Buffer.alloc(16384), ...rest) {
    return { bytesRead: await call('read', this.fd, buffer, ...rest), buffer };
  }

  async write(buffer, ...rest) {
    return { bytesWritten: await call('write', this.fd, buffer, ...rest), buffer };
  }

  readFile(options) {
    return call('readFile', this.fd, options);
  }

  writeFile(data, options) {
    return call('writeFile', this.fd, data, options);
  }

  createReadStream(options) {
    return library('fs').createReadStream(null, { ...options, fd: this.fd });
  }

  createWriteStream(options) {
    return library('fs').createWriteStream(null, { ...options, fd: this.fd });
  }

  stat() {
    return call('fstat', this.fd);
  }

  close() {
    const { fd } = this;
    this.fd = -1;
    return fd < 0 ? Promise.resolve() : call('close', fd);
  }
}

const promises = { constants: library('fs').constants, open: async (...args) => new FileHandle(await call('open', ...args)) };
for (const name of Object.keys(operations)) {
  if (!['open', 'close', 'fstat', 'read', 'write'].includes(name)) promises[name] = (...args) => call(name, ...args);
}
module.exports = promises;
