// The site's large files: fetched at first use, with progress, and kept for visits without a network.
import { cacheName } from "./cache.ts";
import type { Manifest } from "./manifest.ts";
import { message, Problem } from "./words.ts";

/** The faces that a page with no CSS is set in. */
const plainFonts = ["serif.ttf", "serif-bold.ttf", "sans.ttf", "sans-bold.ttf", "mono.ttf"];

export class Downloads {
  /** Called with the share of the work that is done, and with 1 when none is left. */
  onProgress = (_name: string, _share: number): void => {};
  readonly #parts = new Map<string, Promise<WebAssembly.Module | ArrayBuffer>>();
  #keptFonts = false;

  constructor(readonly manifest: Manifest) {}

  /** A compiled module if the name ends in .wasm, or else the file's bytes. */
  part(name: string): Promise<WebAssembly.Module | ArrayBuffer> {
    let part = this.#parts.get(name);
    if (!part) {
      part = this.#load(name);
      this.#parts.set(name, part);
    }
    return part;
  }

  async #load(name: string): Promise<WebAssembly.Module | ArrayBuffer> {
    const { path, bytes } = this.manifest.assets[name];
    let received = 0;
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform: (chunk, next) => {
        received += chunk.length;
        this.onProgress(name, Math.min(received / bytes, 0.99));
        next.enqueue(chunk);
      },
    });
    try {
      this.onProgress(name, 0);
      const { body } = await kept(path);
      const unpacked = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
      const response = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
      if (name.endsWith(".ttf")) this.#keepPlainFonts();
      return await (name.endsWith(".wasm") ? WebAssembly.compileStreaming(response) : response.arrayBuffer());
    } catch (error) {
      this.#parts.delete(name);
      void openCache().then((cache) => cache?.delete(path));
      throw new Problem(message("site.problem.download", { name, cause: String(error) }));
    } finally {
      this.onProgress(name, 1);
    }
  }

  /** Somebody who has shown one page is likely to write another, perhaps offline. */
  #keepPlainFonts(): void {
    if (this.#keptFonts) return;
    this.#keptFonts = true;
    setTimeout(() => void Promise.allSettled(plainFonts.map((name) => kept(this.manifest.assets[name].path))), 2000);
  }
}

/** There is no cache on a plain http address, nor in a frame that may not store anything. */
async function openCache(): Promise<Cache | undefined> {
  try {
    return await caches.open(cacheName(new URL(".", location.href).href));
  } catch {
    return undefined;
  }
}

/** Fetches a file unless it has been kept. The page does this itself, since a first visit has no service worker. */
export async function kept(path: string): Promise<Response> {
  const cache = await openCache();
  const found = await cache?.match(path);
  if (found) return found;
  const response = await fetch(path);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  cache?.put(path, response.clone()).catch(() => {}); // a full disk only costs another download
  return response;
}
