// https://nodejs.org/api/http.html
//
// Departure: node10 has Node 24's http, except that its global agent keeps no connection alive.
const { Agent, globalOptions } = library('internal/http/agent');
const { ClientRequest } = library('internal/http/client');
const { IncomingMessage } = library('internal/http/incoming');
const { OutgoingMessage, validateHeaderName, validateHeaderValue } = library('internal/http/outgoing');
const { Server, ServerResponse } = library('internal/http/server');
const natives = binding.natives.HTTP();

module.exports = {
  METHODS: natives.methods.split(' '),
  STATUS_CODES: library('internal/http/statuses'),
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer: (options, listener) => new Server(options, listener),
  request: (...args) => new ClientRequest(...args),
  get: (...args) => new ClientRequest(...args).end(),
  validateHeaderName,
  validateHeaderValue,
  maxHeaderSize: natives.maxHead,
  globalAgent: new Agent(globalOptions),
};
