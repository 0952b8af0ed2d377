// The site's addresses. They are a stored format: docs/site.md describes it, and link.spec.ts pins samples.
import type { Host, Language } from "./manifest.ts";
import type { TimedInput } from "./protocol.ts";
import { message, Problem } from "./words.ts";

const version = "1";
/** In letters of the fragment, and in bytes of the JSON that it unpacks to. */
export const longestLink = 200_000;
const mostUnpacked = 2_000_000;

/** A program, with all that decides how it runs. */
export interface Work {
  name: string;
  source: string;
  host: Host;
  question?: string;
  actions?: string[];
  inputs?: TimedInput[];
  schedule?: string;
}

export interface Link {
  example?: string;
  work?: Work;
  step?: number;
  embed?: boolean;
  language?: Language;
}

export async function writeLink({ example, work, step, embed, language }: Link): Promise<string> {
  const fields = new URLSearchParams();
  if (example) fields.set("example", example);
  if (work) {
    fields.set("v", version);
    fields.set("code", await pack(JSON.stringify(work)));
  }
  if (step !== undefined) fields.set("step", String(step));
  if (embed) fields.set("embed", "1");
  if (language) fields.set("lang", language);
  return `#${fields}`;
}

/** How the page is to look, which a link says even if its code is damaged. */
export function readLook(fragment: string): Pick<Link, "embed" | "language"> {
  const fields = new URLSearchParams(fragment.slice(1));
  const language = fields.get("lang");
  return { embed: fields.has("embed"), language: language === "en" || language === "zh" ? language : undefined };
}

export async function readLink(fragment: string): Promise<Link> {
  if (fragment.length > longestLink) throw new Problem(message("site.link.huge"));
  const fields = new URLSearchParams(fragment.slice(1));
  const step = Number.parseInt(fields.get("step") ?? "", 10);
  const link: Link = { ...readLook(fragment), example: fields.get("example") ?? undefined, step: step >= 0 ? Math.min(step, 2 ** 31 - 2) : undefined };
  if (!fields.has("v") && !fields.has("code")) return link;
  const found = fields.get("v");
  if (found !== version) throw new Problem(Number(found) > Number(version) ? message("site.link.newer") : message("site.link.damaged"));
  try {
    // Chat programs take the punctuation after a link for a part of it.
    return { ...link, work: asWork(JSON.parse(await unpack((fields.get("code") ?? "").replace(/[^\w-]+$/, "")))) };
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(message("site.link.damaged"));
  }
}

/** Takes a work's own fields from JSON that anybody may have written, or throws. The engine checks the inputs. */
export function asWork({ name, source, host, question, actions, inputs, schedule }: Work): Work {
  const texts = [name, source, question ?? "", schedule ?? "", ...(actions ?? [])];
  const timed = (inputs ?? []).every((input) => typeof input.time === "number");
  if (!texts.every((text) => typeof text === "string") || !["browser", "node", "node10"].includes(host) || !timed) throw new TypeError("not a work");
  return { name, source, host, question, actions, inputs, schedule };
}

// The zlib format, unlike raw deflate, has a checksum: a link with one letter changed is refused, and runs no other program.
async function pack(text: string): Promise<string> {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(code: string): Promise<string> {
  const packed = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  const reader = inPieces(packed).pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > mostUnpacked) throw new Problem(message("site.link.huge"));
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

/** A stream unpacks each piece whole, and a byte can unpack to a thousand. */
function inPieces(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  const piece = 1024;
  return new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length; at += piece) stream.enqueue(bytes.subarray(at, at + piece));
      stream.close();
    },
  });
}

/** Whether a link that has been written can also be read. */
export function fits(fragment: string, work: Work): boolean {
  return fragment.length <= longestLink && new Blob([JSON.stringify(work)]).size <= mostUnpacked;
}
