// https://nodejs.org/api/http.html#class-httpagent
const EventEmitter = library('events');
const { connect } = library('internal/net/socket');
const { inherit, listen } = library('internal/stream/base');

// A socket is given up this long before the server has said that it will close it.
const KEEP_ALIVE_MARGIN = 1000;

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  const { keepAlive = false, keepAliveMsecs = 1000, maxSockets, maxFreeSockets, maxTotalSockets = Infinity, scheduling = 'lifo' } = options ?? {};
  Object.assign(this, {
    options: { ...options }, defaultPort: 80, protocol: 'http:', keepAlive, keepAliveMsecs, scheduling, maxTotalSockets, totalSocketCount: 0,
    maxSockets: maxSockets || Agent.defaultMaxSockets, maxFreeSockets: maxFreeSockets || 256,
    requests: Object.create(null), sockets: Object.create(null), freeSockets: Object.create(null),
  });
}

// Each table has a list for each server, and none that is empty.
function enter(table, name, item) {
  table[name] ??= [];
  table[name].push(item);
}

function remove(table, name, item) {
  const index = table[name]?.indexOf(item) ?? -1;
  if (index >= 0) table[name].splice(index, 1);
  if (table[name]?.length === 0) delete table[name];
  return item;
}

const count = (table, name) => table[name]?.length ?? 0;
const optionsOf = new WeakMap(); // for the requests that wait
const mayOpen = (agent, name) => count(agent.sockets, name) < agent.maxSockets && agent.totalSocketCount < agent.maxTotalSockets;

function give(agent, socket, request) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== agent.options.timeout) socket.setTimeout?.(request.timeout);
}

function open(agent, request, options) {
  const name = agent.getName(options);
  let settled = false;
  const opened = (error, socket) => {
    if (settled) return;
    settled = true;
    if (error) return request.onSocket(null, error);
    enter(agent.sockets, name, socket);
    agent.totalSocketCount++;
    const forget = () => {
      stopListening();
      agent.totalSocketCount--;
      remove(agent.sockets, name, socket);
      remove(agent.freeSockets, name, socket);
      const next = [name, ...Object.keys(agent.requests)].find((each) => agent.requests[each] && mayOpen(agent, each));
      const waiting = next && remove(agent.requests, next, agent.requests[next][0]);
      if (waiting) open(agent, waiting, optionsOf.get(waiting));
    };
    const idle = () => agent.freeSockets[name]?.includes(socket);
    const stopListening = listen([
      [socket, 'free', () => release(agent, socket, name)],
      [socket, 'close', forget],
      [socket, 'agentRemove', forget],
      [socket, 'timeout', () => idle() && socket.destroy()],
      [socket, 'error', () => {}], // a request that has the socket hears of it too
    ]);
    give(agent, socket, request);
  };
  const socket = agent.createConnection(options, opened);
  if (socket) opened(null, socket);
}

// A socket whose response has ended goes to the next request that waits, or into the pool.
function release(agent, socket, name) {
  if (!socket.writable) return void socket.destroy();
  if (agent.requests[name]) return give(agent, socket, remove(agent.requests, name, agent.requests[name][0]));
  if (!agent.keepAlive || count(agent.freeSockets, name) >= agent.maxFreeSockets || !agent.keepSocketAlive(socket)) return void socket.destroy();
  socket._httpMessage = null;
  enter(agent.freeSockets, name, remove(agent.sockets, name, socket));
}

inherit(Agent, EventEmitter, {
  createConnection: (options) => connect(options),
  getName: ({ host, port, localAddress, socketPath } = {}) => `${host || 'localhost'}:${port || ''}:${localAddress || ''}${socketPath ? `:${socketPath}` : ''}`,
  addRequest(request, given) {
    const options = { ...given, ...this.options, path: given.socketPath, timeout: request.timeout ?? this.options.timeout };
    const name = this.getName(options);
    const socket = this.freeSockets[name]?.filter((each) => !each.destroyed).at(this.scheduling === 'fifo' ? 0 : -1);
    if (socket) {
      enter(this.sockets, name, remove(this.freeSockets, name, socket));
      this.reuseSocket(socket, request);
      give(this, socket, request);
    } else if (mayOpen(this, name)) {
      open(this, request, options);
    } else {
      optionsOf.set(request, options);
      enter(this.requests, name, request);
    }
  },
  keepSocketAlive(socket) {
    const seconds = socket._httpMessage?.res?.headers['keep-alive']?.match(/^timeout=(\d+)/)?.[1];
    const offered = (seconds ?? Infinity) * 1000 - KEEP_ALIVE_MARGIN;
    socket.unref().setTimeout(Math.max(0, Math.min(this.options.timeout || 0, offered)));
    return offered > 0;
  },
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.ref();
  },
  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap((table) => Object.values(table).flat())) socket.destroy();
  },
});
Agent.defaultMaxSockets = Infinity;

const globalOptions = binding.node10 ? {} : { keepAlive: true, scheduling: 'lifo', timeout: 5000 };

module.exports = { Agent, globalOptions };
