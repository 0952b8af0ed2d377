// Runs a program in the visitor's own browser, in a frame that has no origin and no network.
import { element } from "./dom.ts";

/** A console call, as it is shown, and with each object left as a wildcard, since every console writes those its own way. */
export interface RealLine {
  text: string;
  pattern: string;
}

export const wildcard = "\0";
const mostLines = 2000;

// The site's own policy forbids the frame to navigate, which a frame's cannot.
const policy = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob: data:; style-src 'unsafe-inline'; img-src data: blob:; form-action 'none'; base-uri 'none'";

/** Runs first in the frame, as text, so it may use nothing from outside itself. It takes no task and queues no microtask. */
function prelude(any: string, script: { text: string; module: boolean } | null): void {
  const send = parent.postMessage.bind(parent);
  const tell = (write: (exact: boolean) => string) => send({ text: write(true), pattern: write(false) }, "*");

  function inner(value: unknown, depth: number): string {
    if (typeof value === "string") return `'${value}'`;
    if (typeof value === "function") return value.name ? `[Function: ${value.name}]` : "[Function (anonymous)]";
    if (typeof value !== "object" || value === null) return typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value);
    if (value instanceof Error) return `${value.name}: ${value.message}`;
    if (value instanceof Element) return `<${value.localName}>`;
    const [list, kind] = [Array.isArray(value), Object.prototype.toString.call(value).slice(8, -1)];
    if (depth > 2) return `[${kind}]`;
    const fields = Object.entries(Object.getOwnPropertyDescriptors(value)).filter(([, field]) => field.enumerable).slice(0, 100);
    const items = fields.map(([key, field]) => (list ? "" : `${key}: `) + ("value" in field ? inner(field.value, depth + 1) : "[Getter]")).join(", ");
    return list ? `[${items && ` ${items} `}]` : `${kind === "Object" ? "" : `${kind} `}{${items && ` ${items} `}}`;
  }

  function format(values: unknown[], exact: boolean): string {
    const one = (value: unknown) => (typeof value === "string" ? value : exact || Object(value) !== value ? inner(value, 0) : any);
    const [first, ...rest] = values;
    if (typeof first !== "string" || rest.length === 0) return values.map(one).join(" ");
    const filled = first.replace(/%([sdifoOc%])/g, (place, kind: string) => {
      if (kind === "%" || rest.length === 0) return kind === "%" ? kind : place;
      const value = rest.shift();
      if (kind === "c") return "";
      return "dif".includes(kind) ? String((kind === "f" ? Number.parseFloat : Number.parseInt)(one(value))) : one(value);
    });
    return [filled, ...rest.map(one)].join(" ");
  }

  for (const method of ["log", "info", "debug", "warn", "error"] as const) console[method] = (...values: unknown[]) => tell((exact) => format(values, exact));
  for (const method of ["dir", "table", "trace", "count", "timeLog", "timeEnd", "group", "groupCollapsed"] as const) {
    console[method] = (...values: unknown[]) => tell((exact) => (exact ? format(values, exact) : any));
  }
  const uncaught = (lead: string, event: Event, error: unknown) => event.defaultPrevented || tell((exact) => (exact ? `${lead} ${format([error], true)}` : `${any}${lead}${any}`));
  addEventListener("error", (event) => uncaught("Uncaught", event, event.error));
  addEventListener("unhandledrejection", (event) => uncaught("Uncaught (in promise)", event, event.reason));
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(globalThis, name); // no policy covers it

  const own = document.currentScript;
  if (script) own?.after(Object.assign(document.createElement("script"), { text: script.text, type: script.module ? "module" : "" }));
  own?.remove();
}

/** The frame stops, and is no longer listened to, when it leaves the document. */
export function realFrame(file: string, source: string, title: string, onLine: (line: RealLine) => void, signal: AbortSignal): HTMLIFrameElement {
  const page = /\.html?$/i.test(file);
  const script = page ? null : { text: source, module: /\.mjs$/i.test(file) };
  const start = `<script>(${prelude})(...${JSON.stringify([wildcard, script]).replaceAll("<", "\\u003c")})</script>`;
  const srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">${page ? start + source : `<body>${start}`}`;
  const frame = element("iframe", { sandbox: "allow-scripts allow-forms", referrerpolicy: "no-referrer", title, srcdoc });
  let count = 0;
  const listen = ({ source: from, data }: MessageEvent) => {
    if (from !== frame.contentWindow || typeof data?.text !== "string" || typeof data.pattern !== "string" || ++count > mostLines) return;
    onLine({ text: data.text, pattern: data.pattern });
  };
  addEventListener("message", listen, { signal });
  return frame;
}
