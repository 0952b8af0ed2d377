// https://nodejs.org/api/child_process.html#class-childprocess
const EventEmitter = library('events');
const { Hold, abortError } = library('internal');
const { launchOf, spawnError, stdioOf } = library('internal/process/launch');
const signals = library('internal/process/signals');
const natives = binding.natives.Children();

// A method: it starts a command.
const start = Symbol('start');

// The stream of a program that did not start has no handle, and ends at once.
function pipeSocket(fd, handle) {
  const { Socket, line } = library('internal/net/socket');
  const socket = new Socket(fd === 0 ? { readable: false } : { writable: false });
  if (handle) socket[line].attach(handle);
  if (fd > 0 && handle) socket.read(0);
  else if (fd > 0) binding.signal('child.exit', null, () => socket.push(null) || socket.read(0));
  return socket;
}

class ChildProcess extends EventEmitter {
  connected = false;
  signalCode = null;
  exitCode = null;
  killed = false;
  #hold = new Hold();
  #running = false;
  #open = 1; // the process, and the streams that 'close' waits for

  [start](command) {
    const { ways, piped, ipc } = stdioOf(command.options.stdio);
    const launch = launchOf(command);
    const serialization = ipc ? (command.options.serialization ?? 'json') : '';
    const handle = launch && natives.spawn({ ...launch, Serialization: serialization }, ways);
    Object.assign(this, { spawnfile: command.file, spawnargs: [command.file, ...command.args], pid: handle?.ID });
    binding.nextTick(() => (handle ? this.emit('spawn') : this.#onExit(-2, '', spawnError('ENOENT', 'spawn', command))));

    this.stdio = piped.map((isPiped, fd) => (isPiped ? pipeSocket(fd, handle?.Pipe(fd)) : null));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    for (const output of [this.stdout, this.stderr]) output?.on('close', this.#awaitPart());
    if (!handle) return this;
    this.#running = true;
    this.#hold.set({ active: true });
    handle.Watch({ exit: (code, signal) => this.#onExit(code, signal) });
    if (ipc) library('internal/process/channel').openChannel(this, handle.Link, serialization, this.#awaitPart());
    this.#obey(command.options);
    return this;
  }

  #obey({ timeout, killSignal, signal }) {
    const { setTimeout, clearTimeout } = library('timers');
    const timer = timeout > 0 && setTimeout(() => this.kill(killSignal), timeout);
    const abort = () => this.kill(killSignal) && this.emit('error', abortError(signal));
    if (signal?.aborted) binding.nextTick(abort);
    else signal?.addEventListener('abort', abort);
    if (!timer && !signal) return;
    this.once('exit', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    });
  }

  #awaitPart() {
    this.#open++;
    return () => this.#partClosed();
  }

  #partClosed() {
    if (--this.#open === 0) this.emit('close', this.exitCode, this.signalCode);
  }

  #onExit(code, signal, error) {
    if (signal) this.signalCode = signal;
    else this.exitCode = code;
    this.#running = false;
    this.#hold.set({ active: false });
    this.stdin?.destroy();
    if (error) this.emit('error', error);
    else this.emit('exit', this.exitCode, this.signalCode);
    // Output that nobody reads is thrown away, or its stream would never close.
    binding.nextTick(() => {
      for (const output of [this.stdout, this.stderr]) if (output?.readable && output.listenerCount('readable') === 0) output.resume();
    });
    this.#partClosed();
  }

  kill(signal) {
    if (!this.#running) return false;
    signals.send(this.pid, signal);
    this.killed = true;
    return true;
  }

  ref() {
    this.#hold.set({ referenced: true });
  }

  unref() {
    this.#hold.set({ referenced: false });
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }
}

module.exports = { ChildProcess, start };
