// The global fetch, as a client of http. Headers, Request and Response are the browser host's.
// https://fetch.spec.whatwg.org/#fetch-method
//
// Departure: it has Node's results and errors, but not its number of ticks, and it asks for no compression.
const { Buffer } = library('buffer');
const { Agent } = library('internal/http/agent');
const { ClientRequest, via } = library('internal/http/client');
const Readable = library('internal/stream/readable');
const { received } = binding.natives.Fetch();

const MOST_REDIRECTS = 20;
const usualHeaders = { accept: '*/*', 'accept-language': '*', 'sec-fetch-mode': 'cors', 'user-agent': 'node' };
const agents = {
  'http:': new Agent({ keepAlive: true, timeout: 4000 }),
  'https:': Object.assign(new Agent(), { protocol: 'https:', defaultPort: 443 }),
};

function failure(message, cause) {
  const closed = cause.code === 'ECONNRESET' && !cause.syscall;
  return new TypeError(message, { cause: closed ? Object.assign(new Error('other side closed'), { name: 'SocketError', code: 'UND_ERR_SOCKET' }) : cause });
}

// Sends one request, and gives the head of its answer. A body is a Buffer, a web stream or null.
function exchange({ url, method, headers, body, signal }) {
  return new Promise((resolve, reject) => {
    const agent = agents[url.protocol];
    if (!agent) throw failure('fetch failed', new Error('unknown scheme'));
    signal.throwIfAborted();
    const request = new ClientRequest(url, { method, headers, agent, [via]: 'fetch' }, resolve);
    const onAbort = () => {
      reject(signal.reason);
      request.destroy();
    };
    signal.addEventListener('abort', onAbort);
    request.on('close', () => signal.removeEventListener('abort', onAbort)).on('error', (error) => reject(failure('fetch failed', error)));
    request.useChunkedEncodingByDefault ||= body !== null;
    if (body instanceof ReadableStream) Readable.fromWeb(body).on('error', (error) => request.destroy(error)).pipe(request);
    else request.end(body);
  });
}

// Returns the stream of a body, with its compression undone.
function decoded(message) {
  const coding = message.headers['content-encoding']?.trim().toLowerCase();
  if (!['gzip', 'x-gzip', 'deflate', 'br'].includes(coding)) return message;
  const zlib = library('zlib');
  const decoder = coding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH });
  return library('stream').pipeline(message, decoder, () => {});
}

function bodyOf(message, signal) {
  let over = false;
  return new ReadableStream({
    start(controller) {
      const finish = (how, reason) => {
        if (!over) controller[how](reason);
        over = true;
      };
      signal.addEventListener('abort', () => finish('error', signal.reason));
      message.on('end', () => finish('close')).on('error', (error) => finish('error', failure('terminated', error)));
      message.on('data', (chunk) => {
        if (over) return;
        controller.enqueue(new Uint8Array(chunk));
        if (controller.desiredSize <= 0) message.pause();
      });
    },
    pull: () => void message.resume(),
    cancel() {
      over = true;
      message.destroy();
    },
  }, { highWaterMark: 65536, size: (chunk) => chunk.length });
}

// https://fetch.spec.whatwg.org/#http-redirect-fetch
function redirect(plan, { statusCode, headers }) {
  const url = URL.parse(headers.location, plan.url);
  if (!url) throw failure('fetch failed', new TypeError('Invalid URL'));
  const toGet = statusCode === 303 ? plan.method !== 'HEAD' : statusCode < 303 && plan.method === 'POST';
  if (!toGet && plan.body instanceof ReadableStream) throw failure('fetch failed', new Error('a streamed body cannot be sent again'));
  const stays = ([name]) => !(toGet && name.startsWith('content-')) && !(url.origin !== plan.url.origin && /^(authorization|cookie|host)$/.test(name));
  return { ...plan, url, headers: Object.fromEntries(Object.entries(plan.headers).filter(stays)), ...(toGet && { method: 'GET', body: null }) };
}

async function fetch(input, init = undefined) {
  const request = new Request(input, init);
  const { method, signal } = request;
  signal.throwIfAborted();
  if (request.url.startsWith('data:')) {
    const { body, type } = binding.natives.Fetch().data(request.url) ?? {};
    if (!body) throw failure('fetch failed', new Error('failed to fetch the data URL'));
    return received(new Response(body, { statusText: 'OK' }), request.url, 200, false, ['content-type', type]);
  }
  const body = init?.body instanceof ReadableStream ? request.body : request.body && Buffer.from(await request.arrayBuffer());
  let plan = { url: new URL(request.url), method, signal, body, headers: { ...usualHeaders, ...Object.fromEntries(request.headers) } };
  for (let hops = 0; ; hops++) {
    const message = await exchange(plan);
    const { statusCode: status, statusMessage: statusText } = message;
    if (![301, 302, 303, 307, 308].includes(status) || !message.headers.location || request.redirect === 'manual') {
      const empty = method === 'HEAD' || [204, 205, 304].includes(status);
      if (empty) message.resume();
      return received(new Response(empty ? null : bodyOf(decoded(message), signal), { statusText }), plan.url.href.replace(/#.*/, ''), status, hops > 0, message.rawHeaders);
    }
    message.resume();
    if (request.redirect === 'error') throw failure('fetch failed', new Error('unexpected redirect'));
    if (hops === MOST_REDIRECTS) throw failure('fetch failed', new Error('redirect count exceeded'));
    plan = redirect(plan, message);
  }
}

module.exports = { fetch };
