// The IPC channel, which is the same at both ends: on a ChildProcess, and on a child's own process.
// https://nodejs.org/api/child_process.html#subprocesssendmessage-sendhandle-options-callback
const { Hold, invalid } = library('internal');
const { nextTick } = binding;

// A method of both ends: it sends one of cluster's messages, with a bare handle or null, and a name for the trace.
const sendInternal = Symbol('sendInternal');

// Takes a socket or a server apart, into its handle and what the other side needs to make it anew.
function dismantle(sent) {
  const net = library('net');
  const { line, serving } = library('internal/net/socket');
  if (sent instanceof net.Server) return [sent[serving]?.handle, { server: sent.address() }];
  if (!(sent instanceof net.Socket)) throw binding.error('TypeError', 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
  return [sent[line].release(), { local: sent.localAddress && sent.address(), remote: { address: sent.remoteAddress, port: sent.remotePort } }];
}

function rebuild(handle, { server, local, remote }) {
  const net = library('net');
  const { line, serve } = library('internal/net/socket');
  if (server) return new net.Server()[serve](handle, server);
  const socket = new net.Socket();
  socket[line].attach(handle, local, remote);
  socket.read(0);
  return socket;
}

// onHangUp is called if it is the other side that closes the channel.
function openChannel(target, link, serialization, onHangUp) {
  const hold = new Hold();
  const isJSON = serialization !== 'advanced';
  let unheard = [];
  const deliver = (...args) => (target.listenerCount('message') > 0 ? target.emit('message', ...args) : unheard.push(args));

  link.Watch(({ internal, body, shape }, handle) => {
    if (internal) nextTick(() => target.emit('internalMessage', internal, handle));
    else link.Later(deliver.bind(null, isJSON ? JSON.parse(body) : body, handle ? rebuild(handle, shape) : undefined));
  }, () => {
    if (target.connected) target.disconnect();
    onHangUp?.();
  });
  target.on('newListener', (type, listener) => {
    if (type !== 'message') return;
    link.Leads(listener);
    if (unheard.length === 0) return;
    nextTick(() => {
      const messages = unheard;
      unheard = [];
      for (const args of messages) deliver(...args);
    });
  });

  target.connected = true;
  target.channel = { ref: () => hold.set({ referenced: true }), unref: () => hold.set({ referenced: false }) };
  target[sendInternal] = (internal, handle = null, via = 'cluster') => target.connected && link.Send(via, { internal }, handle);
  target.send = (message, ...rest) => {
    const callback = rest.find((argument) => typeof argument === 'function');
    if (!target.connected) {
      nextTick(callback ?? ((error) => target.emit('error', error)), binding.error('Error', 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw binding.error('TypeError', 'ERR_MISSING_ARGS', 'The "message" argument must be specified');
    if (!['string', 'object', 'number', 'boolean'].includes(typeof message)) throw invalid('message', 'one of type string, object, number, or boolean', message);
    const body = isJSON ? JSON.stringify(message) : message;
    const [handle, shape] = rest[0] && rest[0] !== callback ? dismantle(rest[0]) : [];
    link.Send('message', { body, shape }, handle ?? null);
    if (callback) nextTick(callback, null);
    return true;
  };
  target.disconnect = () => {
    if (!target.connected) return void target.emit('error', binding.error('Error', 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
    target.connected = false;
    target.channel = null;
    nextTick(() => {
      link.Close();
      hold.set({ active: false });
      target.emit('disconnect');
    });
  };
  hold.set({ active: true });
}

module.exports = { openChannel, sendInternal };
