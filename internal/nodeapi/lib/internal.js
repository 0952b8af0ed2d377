// What several modules need. Scripts cannot require it.
class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';
}

const errnos = {
  ENOENT: [2, 'no such file or directory'],
  EBADF: [9, 'bad file descriptor'],
  EACCES: [13, 'permission denied'],
  EEXIST: [17, 'file already exists'],
  ENOTDIR: [20, 'not a directory'],
  EISDIR: [21, 'illegal operation on a directory'],
  EINVAL: [22, 'invalid argument'],
  ENOSPC: [28, 'no space left on device'],
  ENOTEMPTY: [39, 'directory not empty'],
  EADDRINUSE: [98, 'address already in use'],
  ENETUNREACH: [101, 'network is unreachable'],
  ECONNREFUSED: [111, 'connection refused'],
};

module.exports = {
  errnos,
  abortError: (signal) => new AbortError('The operation was aborted', { cause: signal.reason }),
  systemError: (code, syscall, message, more) => Object.assign(new Error(message), { errno: -errnos[code][0], code, syscall }, more),
  invalid: (name, wanted, value) =>
    binding.error('TypeError', 'ERR_INVALID_ARG_TYPE', `The "${name}" argument must be ${wanted}. Received ${binding.inspect(value)}`),

  // Keeps the loop alive while it is both active and referenced.
  Hold: class {
    #active = false;
    referenced = true;

    set({ active = this.#active, referenced = this.referenced }) {
      binding.hold((active && referenced) - (this.#active && this.referenced));
      this.#active = active;
      this.referenced = referenced;
    }
  },
};
