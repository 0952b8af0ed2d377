// The Web Worker that the engine runs in. Its host object answers package internal/base/tab.
import "go:wasm_exec";
import type { FromWorker, Part, ToWorker } from "./protocol.ts";

/** The most memory that the engine may take. A phone ends a tab that takes much more. */
const megabytes = 800;

declare class Go {
  importObject: { gojs: Record<string, (stackPointer: number) => void> };
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };
declare function frameloopTransform(job: string, done: (result: string) => void): void;

const post = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer });

const requests: string[] = [];
let onRequest: (() => void) | undefined;
const awaited = new Map<string, (part: Part) => void>();

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("part" in data) return awaited.get(data.name)?.(data.part);
  requests.push(data.request);
  onRequest?.();
});

/** The page does the fetching, so that a worker's successor need not. If that fails, it ends this one. */
function need(name: string): Promise<Part> {
  post({ needs: name });
  return new Promise((resolve) => awaited.set(name, resolve));
}

let dump = "";
fs.writeSync = (_, bytes) => {
  dump += new TextDecoder().decode(bytes);
  return bytes.length;
};

function die(error: unknown): void {
  const detail = /^(?:panic|fatal error): .*/m.exec(dump)?.[0] ?? String(error);
  if (/call stack|too much recursion|stack overflow/.test(detail)) post({ died: "recursion", detail });
  else if (/out of memory|makeslice/.test(detail)) post({ died: "memory", detail: String(megabytes) });
  else post({ died: "fault", detail });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  die(event.reason);
});
addEventListener("error", (event) => {
  event.preventDefault();
  die(event.error);
});

async function start(name: string): Promise<void> {
  const go = new Go();
  const { gojs } = go.importObject;
  const afterGrowth = gojs["runtime.resetMemoryDataView"];
  gojs["runtime.resetMemoryDataView"] = (stackPointer) => {
    if ((instance.exports.mem as WebAssembly.Memory).buffer.byteLength > megabytes * 2 ** 20) throw new Error("out of memory");
    afterGrowth(stackPointer);
  };
  const instance = await WebAssembly.instantiate((await need(name)) as WebAssembly.Module, go.importObject);
  go.run(instance).then(() => die("the engine exited"), die);
}

let transformStarted: Promise<void> | undefined;

const frameloopHost = {
  megabytes: () => megabytes,
  reply: (reply: string, pixels: Uint8ClampedArray<ArrayBuffer>) => post({ reply, pixels }, [pixels.buffer]),
  counted: (events: number) => post({ events }),
  file: async (name: string) => new Uint8Array((await need(name)) as ArrayBuffer),

  async next(): Promise<string | undefined> {
    if (requests.length === 0) {
      await new Promise<void>((resolve) => {
        onRequest = resolve;
      });
    }
    return requests.shift();
  },

  async transform(job: string): Promise<string> {
    transformStarted ??= start("transform.wasm");
    await transformStarted;
    return new Promise((resolve) => frameloopTransform(job, resolve));
  },

  /** Draws a character that the engine's own fonts lack. */
  draw(text: string, bold: boolean, em: number, side: number, x: number, y: number) {
    const pen = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    pen.font = `${bold ? "bold " : ""}${em}px "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif`;
    pen.fillText(text, x, y);
    return { pixels: pen.getImageData(0, 0, side, side).data, advance: pen.measureText(text).width };
  },
};

Object.assign(globalThis, { frameloopHost });
void start("engine.wasm");
