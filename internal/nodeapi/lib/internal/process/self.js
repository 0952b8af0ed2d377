// Readies a child process, before its script runs.
const process = library('process');
const { launch } = binding;
const natives = binding.natives.Children();

let stdin;
function openStdin() {
  const handle = natives.stdin();
  if (!handle) return library('internal/stdin');
  const { Socket, line } = library('internal/net/socket');
  const socket = new Socket({ writable: false });
  socket[line].attach(handle);
  // A paused standard input lets the process end.
  socket.on('pause', () => binding.nextTick(() => socket.readableFlowing || socket[line].setReading(false)));
  socket.on('resume', () => socket.readable && socket[line].setReading(true));
  return Object.assign(socket, { fd: 0 });
}
Object.defineProperty(process, 'stdin', { get: () => (stdin ??= openStdin()), enumerable: true, configurable: true });

if (launch.Serialization) {
  library('internal/process/channel').openChannel(process, natives.self(), launch.Serialization);
  // The channel keeps a child alive only while it listens.
  const heard = (type) => type === 'message' || type === 'disconnect';
  process.channel.unref();
  process.on('newListener', (type) => heard(type) && process.channel?.ref());
  process.on('removeListener', (type) => heard(type) && process.listenerCount('message') + process.listenerCount('disconnect') === 0 && process.channel?.unref());
  if (launch.Getenv('NODE_UNIQUE_ID')) library('cluster');
}

// The code of --eval has Node's modules as globals.
for (const name of launch.Evaluates ? binding.builtinNames() : []) {
  const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  if (!(name in globalThis)) Object.defineProperty(globalThis, name, { get: () => library(name), set, configurable: true });
}

module.exports = {};
