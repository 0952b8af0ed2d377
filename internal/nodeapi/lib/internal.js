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
  EPIPE: [32, 'broken pipe'],
  EADDRINUSE: [98, 'address already in use'],
  EADDRNOTAVAIL: [99, 'address not available'],
  ENETUNREACH: [101, 'network is unreachable'],
  ECONNRESET: [104, 'connection reset by peer'],
  ECONNREFUSED: [111, 'connection refused'],
  ECANCELED: [125, 'operation canceled'],
};

// How an error's message describes a value of the wrong type.
function received(value) {
  if (value == null) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') return value.constructor?.name ? `an instance of ${value.constructor.name}` : binding.inspect(value);
  return `type ${typeof value} (${binding.inspect(typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value)})`;
}

module.exports = {
  errnos,
  received,
  abortError: (signal) => new AbortError('The operation was aborted', signal.reason === undefined ? {} : { cause: signal.reason }),
  systemError: (code, syscall, message, more) => Object.assign(new Error(message), { errno: -errnos[code][0], code, syscall }, more),
  invalid: (name, wanted, value) =>
    binding.error('TypeError', 'ERR_INVALID_ARG_TYPE', `The "${name}" argument must be ${wanted}. Received ${received(value)}`),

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
