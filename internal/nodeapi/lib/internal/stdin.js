// Standard input is a pipe that has all of its data from the start, and then its end.
// https://nodejs.org/api/process.html#processstdin
const { Buffer } = library('buffer');
const { Hold } = library('internal');
const Readable = library('internal/stream/readable');
const { read } = binding.natives.Stdin();

const hold = new Hold();

function poll() {
  hold.set({ active: false });
  const bytes = Buffer.allocUnsafe(65536);
  const count = read(bytes);
  stdin.push(count > 0 ? bytes.subarray(0, count) : null);
}

const stdin = Object.assign(new Readable(), {
  fd: 0,
  _read() {
    hold.set({ active: true });
    binding.signal('process.stdin', stdin.listeners('data')[0], poll);
  },
  ref: () => hold.set({ referenced: true }),
  unref: () => hold.set({ referenced: false }),
});

module.exports = stdin;
