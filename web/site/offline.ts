// The service worker. The page itself comes from the network when there is one, so that a new version is seen at once.
// Every other file has its content's hash in its name, and is never asked for twice.
import { cacheName } from "./cache.ts";

/** Set by the build: what the page needs in order to start, and every file of this version. */
declare const SHELL: string[];
declare const FILES: string[];

// TypeScript's own types for a service worker cannot be used beside the DOM's.
interface Extendable extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Fetching extends Extendable {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: Extendable) => void): void;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
};

const { scope } = self.registration;
const files = new Set(FILES.map((path) => scope + path));
const opened = caches.open(cacheName(scope));

async function install(): Promise<void> {
  await (await opened).addAll([new Request(scope, { cache: "no-cache" }), ...SHELL]);
  await self.skipWaiting();
}

async function dropOldVersions(): Promise<void> {
  const cache = await opened;
  for (const request of await cache.keys()) {
    if (request.url !== scope && !files.has(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

async function page(request: Request): Promise<Response> {
  try {
    return await fetch(request);
  } catch {
    return (await (await opened).match(scope)) ?? Response.error();
  }
}

async function file(request: Request): Promise<Response> {
  return (await (await opened).match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === scope || address === `${scope}index.html`) event.respondWith(page(event.request));
  else if (files.has(address)) event.respondWith(file(event.request));
});
