// The program's files, with the running line marked.
import { element, h, render, reveal } from "./dom.ts";
import { highlight, type Token } from "./highlight.ts";
import type { Source, View } from "./models.ts";
import { type Content, ink, type Scene } from "./parts.ts";
import type { Editor, Run } from "./run.ts";

// A bundle is listed without colours, and with its long lines cut short.
const mostColoured = 100_000;
const longestLine = 2000;

export class SourcePane {
  editor: Editor | undefined;
  /** The text of the main file. */
  mainText = "";

  #listing = element("div", "fl-scroll fl-listing");
  #listed: { run?: Run; file?: string } = {};
  #marked: HTMLElement[] = [];
  #file = "";
  #followed = "";

  constructor() {
    Object.assign(this.#listing, { tabIndex: 0, role: "group" });
  }

  /** Turns to the file that is running, whenever the running line has moved, and fetches its text. */
  async prepare(run: Run, { source }: View): Promise<void> {
    const names = source.files?.map((file) => file.name) ?? [];
    const [main = "", running] = [names[0], source.running?.file ?? source.follow];
    const place = `${running}:${source.running?.line}`;
    if (run !== this.#listed.run || !names.includes(this.#file)) this.#file = main;
    if (place !== this.#followed && running && names.includes(running)) this.#file = running;
    this.#followed = place;
    const file = this.#file;
    if (run === this.#listed.run && file === this.#listed.file) return;
    const text = file && (await run.source(file));
    if (file === main) this.mainText = text;
    [this.#listed, this.#marked] = [{ run, file }, []];
    this.#listing.ariaLabel = file;
    this.#listing.replaceChildren(linesOf(text.length > mostColoured ? [[text]] : highlight(file, text)));
  }

  content(s: Scene | undefined, title: string): Content {
    const files = s?.view.source.files ?? [];
    const turn = (name: string) => {
      this.#file = name;
      s?.player.refresh();
    };
    const tabs = files.map(({ name, label }) => h("button.fl-tab", { key: name, title: name, "aria-pressed": name === this.#file, onclick: () => turn(name) }, label));
    return {
      title,
      tools: tabs.length > 1 ? h("div.fl-tabs", { "data-title": true }, tabs) : h("span.fl-status", {}, files[0]?.name.split(/[/\\]/).at(-1)),
      body: this.#editing(s?.view.source) ? h("div.fl-editor", {}, this.editor?.element) : this.#listing,
    };
  }

  #editing(source: Source | undefined): boolean {
    return this.editor !== undefined && this.#file === (source?.files?.[0]?.name ?? this.#file);
  }

  /** Is for when the pane is on the page, and can be scrolled. */
  mark(source: Source, moved: boolean): void {
    this.editor?.mark(source, source.files?.[0]?.name ?? "");
    if (this.#editing(source)) return;
    for (const line of this.#marked.splice(0)) for (const name of ["aria-current", "data-origin", "data-error"]) line.removeAttribute(name);
    const mark = (at: { file: string; line: number } | undefined, name: string, value: string) => {
      const line = at?.file === this.#file ? this.#listing.firstElementChild?.children[at.line - 1] : undefined;
      if (line instanceof HTMLElement) this.#marked.push(line);
      line?.setAttribute(name, value);
      return line;
    };
    const error = source.errors?.[this.#file];
    const running = mark(source.running, "aria-current", "step");
    const origin = mark(source.origin, "data-origin", "");
    const failed = mark(error && { file: this.#file, line: error.line }, "data-error", error?.text ?? "");
    this.#listing.style.cssText = ink(source.role);
    reveal(this.#listing, moved ? (running ?? failed) : (origin ?? running));
  }
}

function linesOf(tokens: Token[]): HTMLElement {
  const lines: Token[][] = [[]];
  for (const [text, role] of tokens) {
    for (const [i, part] of text.split(/\r\n?|\n/).entries()) {
      if (i > 0) lines.push([]);
      if (part) lines.at(-1)?.push([part.length > longestLine ? `${part.slice(0, longestLine)}…` : part, role]);
    }
  }
  if (lines.at(-1)?.length === 0) lines.pop();
  const list = element("ol", "");
  list.style.setProperty("--digits", String(Math.max(2, String(lines.length).length)));
  render(list, lines.map((line) => h("li", {}, line.map(([text, role]) => (role ? h("span.fl-piece", { style: ink(role) }, text) : text)))));
  return list;
}
