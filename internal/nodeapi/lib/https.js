// https://nodejs.org/api/https.html
//
// Departure: there is no TLS. A client reaches only routes, and there is no server.
const plain = library('internal/http/agent');
const { ClientRequest, readArguments, usualAgent } = library('internal/http/client');
const { inherit } = library('internal/stream/base');

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  plain.Agent.call(this, options);
  Object.assign(this, { defaultPort: 443, protocol: 'https:' });
}
inherit(Agent, plain.Agent);

function request(...args) {
  const { options, callback } = readArguments(args);
  return new ClientRequest({ ...options, [usualAgent]: module.exports.globalAgent }, callback);
}

module.exports = { Agent, request, get: (...args) => request(...args).end(), globalAgent: new Agent(plain.globalOptions) };
