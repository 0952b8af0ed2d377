// The site's tests run against the folder that "go run ./web -o bin/site" wrote, under a path, from a server that does nothing clever.
import fs from "node:fs/promises";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import zlib from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export const root = path.join(import.meta.dirname, "../..");
export const built = process.env.FRAMELOOP_SITE ?? path.join(root, "bin/site");
const folder = "/any/path/";
const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Server {
  url = "";
  /** Each path that was asked for, and the bytes that were sent for it. */
  readonly asked: { name: string; bytes: number }[] = [];
  /** Files whose names match get no answer, or a 404. */
  held?: RegExp;
  missing?: RegExp;
  /** Other pages, by their names. */
  readonly pages: Record<string, string> = {};
  readonly #waiting: (() => void)[] = [];
  readonly #server = http.createServer(async ({ url = "" }, response) => {
    const name = url.split("?")[0].replace(folder, "") || "index.html";
    if (this.held?.test(name)) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    const body = this.missing?.test(name) ? undefined : (this.pages[name] ?? (await fs.readFile(path.join(built, name)).catch(() => undefined)));
    this.asked.push({ name, bytes: body?.length ?? 0 });
    response.writeHead(body ? 200 : 404, { "Content-Type": types[path.extname(name)] ?? "application/octet-stream", "Cache-Control": "no-store" }).end(body);
  });

  async start(): Promise<void> {
    await fs.access(path.join(built, "index.html"));
    await new Promise<void>((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${folder}`;
  }

  release(): void {
    this.held = undefined;
    for (const go of this.#waiting.splice(0)) go();
  }

  has(pattern: RegExp): boolean {
    return this.asked.some(({ name }) => pattern.test(name));
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}

/** The site in one tab, as a visitor uses it. */
export class Site {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  get editor() {
    return this.page.locator(".cm-content");
  }
  get log() {
    return this.page.getByRole("log");
  }
  get sentence() {
    return this.page.locator(".fl-sentence");
  }
  get alert() {
    return this.page.locator(".site-notices").getByRole("alert");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async open(fragment = ""): Promise<void> {
    await this.page.goto(this.url + fragment);
    await this.ready();
  }

  async ready(): Promise<void> {
    await expect(this.editor).toBeVisible();
    await expect(this.sentence).toBeVisible();
  }

  /** Puts a text in place of the editor's, as a paste does. */
  async write(source: string): Promise<void> {
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  async end(): Promise<void> {
    await this.sentence.focus();
    await this.page.keyboard.press("End");
  }

  async prints(...lines: (string | RegExp)[]): Promise<void> {
    await expect(this.log.locator(".fl-text")).toHaveText(lines);
  }

  /** Clicks the painted page, at a point of its 400 by 240 pixels. */
  async clickPage(x: number, y: number): Promise<void> {
    const box = await this.page.locator(".fl canvas").boundingBox();
    if (!box) throw new Error("the page is not in sight");
    await this.page.mouse.click(box.x + (x * box.width) / 400, box.y + (y * box.height) / 240);
  }
}

/** Written as docs/site.md says, and not by the site's own code. */
export function linkTo(source: string, more: object = {}): string {
  return `#v=1&code=${zlib.deflateSync(JSON.stringify({ name: "a.js", host: "browser", source, ...more })).toString("base64url")}`;
}

export const test = base.extend<{ server: Server; site: Site }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    server.stop();
  },
  site: async ({ page, context, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => error.message === "on purpose" || faults.push(error.message));
    context.on("request", (request) => /^http/.test(request.url()) && new URL(request.url()).origin !== new URL(server.url).origin && faults.push(request.url()));
    await use(new Site(page, server.url));
    expect(faults).toEqual([]);
  },
});

export { expect };
