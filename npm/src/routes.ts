import { resolve } from 'node:path';
import type { WireRequest } from './protocol.js';
import type { SentRequest } from './types.js';

/** A part of a body, an EventSource's event, or a WebSocket's message. */
export interface Chunk {
  body?: unknown;
  base64?: string;
  /** The time since the chunk before. */
  delay?: number | string;
  event?: string;
  id?: string | number;
  /** Holds a WebSocket's chunk until the page sends this text. */
  after?: string;
  /** The server hangs up, with this code. */
  close?: number;
}

export interface RouteResponse {
  status?: number;
  headers?: Record<string, string | number>;
  contentType?: string;
  /** Text, bytes, or any other value, which is sent as JSON. */
  body?: unknown;
  json?: unknown;
  /** A file to send. `file` is the same. */
  path?: string;
  file?: string;
  base64?: string;
  chunks?: (string | Chunk)[];
  /** How long the server takes: virtual milliseconds, or a text such as `'2s'`. */
  delay?: number | string;
  /** Makes it a network error. */
  fail?: boolean;
}

type Answer = RouteResponse | Response | string | undefined;

/** Works out a response. No time passes in the page while it runs. It also gets a WebSocket's messages. */
export type Answerer = (request: SentRequest) => Answer | Promise<Answer>;

export interface RouteOptions {
  /** The only one that matches. The default is any. */
  method?: string;
  /** How many requests it answers. The default is all. */
  times?: number;
}

export interface RouteSpec extends RouteResponse, RouteOptions {
  /** A path or a whole URL, in which `*` stands for any text. With no query, it matches every query. */
  url: string;
  answer?: Answerer;
}

/** A request that waits for its answer, as in Playwright. */
export interface Route {
  request(): {
    url(): string;
    method(): string;
    headers(): Record<string, string>;
    postData(): string | null;
    postDataJSON(): unknown;
  };
  fulfill(response?: RouteResponse): Promise<void>;
  abort(errorCode?: string): Promise<void>;
}

/** Calls `fulfill` or `abort` before it ends, or returns a response. */
export type RouteHandler = (route: Route, request: ReturnType<Route['request']>) => unknown;

/** @internal */
export function answererOf(handler: RouteHandler): Answerer {
  return async ({ url, method, headers, body }) => {
    let answer: Answer;
    const request = {
      url: () => url,
      method: () => method,
      headers: () => headers,
      postData: () => body || null,
      postDataJSON: () => (body ? JSON.parse(body) : null),
    };
    const fulfill = async (response: RouteResponse = {}) => {
      answer ??= response;
    };
    const returned = await handler({ request: () => request, fulfill, abort: () => fulfill({ fail: true }) }, request);
    return answer ?? (typeof returned === 'object' && returned ? returned : undefined);
  };
}

/** @internal */
export function sentRequest(request: WireRequest): SentRequest {
  return { headers: {}, body: '', ...request };
}

/** @internal */
export function wireRoute({ answer: _, ...route }: RouteSpec): object {
  if (typeof route.url !== 'string') throw new TypeError(`A route's url must be a string, in which * stands for any text, and not ${route.url}`);
  return wireFields(route);
}

/** @internal */
export async function wireResponse(answer: NonNullable<Answer>): Promise<object> {
  if (typeof answer === 'string') return { body: answer };
  if (!('arrayBuffer' in answer)) return wireFields(answer);
  const headers: Record<string, string> = {};
  answer.headers.forEach((value, name) => {
    headers[name] = value;
  });
  return wireFields(answer.type === 'error' ? { fail: true } : { status: answer.status, headers, body: new Uint8Array(await answer.arrayBuffer()) });
}

function wireFields({ json, contentType, path, ...wire }: RouteResponse): object {
  const type = contentType ?? (json === undefined ? undefined : 'application/json');
  const file = path ?? wire.file;
  if (json !== undefined) wire.body = JSON.stringify(json);
  if (type && !Object.keys(wire.headers ?? {}).some((name) => /^content-type$/i.test(name))) wire.headers = { ...wire.headers, 'content-type': type };
  if (file) wire.file = resolve(file);
  if (!ArrayBuffer.isView(wire.body)) return wire;
  return { ...wire, body: undefined, base64: Buffer.from(wire.body.buffer, wire.body.byteOffset, wire.body.byteLength).toString('base64') };
}
