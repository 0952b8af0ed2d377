// Shares the room out among the panes. Those that get none of their own become tabs.
import { type Child, h, type Shape } from "./dom.ts";
import type { Texts } from "./models.ts";
import { type Content, fill, iconButton } from "./parts.ts";

export interface Pane {
  id: string;
  title: string;
  /** Is called only for a pane that is in sight. */
  content(): Content;
}

export class Layout {
  /** Three columns, two, or one. */
  size: "wide" | "medium" | "narrow" = "wide";
  width = 1000;
  tab: string | undefined;
  #tall = true;
  #enlarged: string | undefined;
  #tabs: string[] = [];
  #redraw: () => void;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  measure({ clientWidth, clientHeight }: HTMLElement, compact: boolean): void {
    [this.width, this.#tall] = [clientWidth || this.width, clientHeight >= 700];
    this.size = clientWidth < 620 ? "narrow" : clientWidth < 1000 || clientHeight < 540 || compact ? "medium" : "wide";
  }

  open(tab: string): void {
    this.tab = tab;
    if (this.#enlarged !== "tabs") this.#enlarged = undefined;
    this.#redraw();
  }

  turn(by: number): void {
    this.open(this.#tabs.at((this.#tabs.indexOf(this.#chosen) + by) % this.#tabs.length) ?? "");
  }

  get #chosen(): string {
    return this.#tabs.find((id) => id === this.tab) ?? this.#tabs[0] ?? "";
  }

  /** A quiz leaves only the source in sight, to be read, since the rest would give the answer away. */
  draw(texts: Texts, panes: Pane[], quiz: Element | false): Shape {
    if (quiz) this.#enlarged = undefined;
    const placed = ["source", "loop", ...(this.size === "wide" ? ["console", "page", this.#tall && "timeline"] : [])];
    const tabs = panes.filter(({ id }) => !placed.includes(id));
    this.#tabs = tabs.map(({ id }) => id);
    const front = tabs.find(({ id }) => id === this.#chosen);
    const own = panes.filter(({ id }) => placed.includes(id));
    if (this.#enlarged !== "tabs" && !own.some(({ id }) => id === this.#enlarged)) this.#enlarged = undefined;
    const frames = own.map(({ id, content }) => {
      const { title, tools, body } = content();
      return this.#frame(texts, id, title, [h("h2", {}, title), tools], body);
    });
    if (front) {
      const { tools, body } = front.content();
      const panel = h("div.fl-panel", { role: "tabpanel", "aria-label": front.title, "data-panel": front.id }, body);
      frames.splice(own.at(-1)?.id === "timeline" ? -1 : frames.length, 0, this.#frame(texts, "tabs", texts.details, [this.#tabList(texts, tabs), tools], panel));
    }
    const attributes = { "data-enlarged": this.#enlarged, "data-front": front?.id, "data-has": quiz ? "quiz" : own.map(({ id }) => id).join(" ") };
    return h("div.fl-panes", attributes, quiz ? [frames[0], quiz] : frames);
  }

  #frame(texts: Texts, id: string, title: string, header: Child, body: Child): Shape {
    const enlarged = this.#enlarged === id;
    const onclick = () => {
      this.#enlarged = enlarged ? undefined : id;
      this.#redraw();
    };
    const button = iconButton(enlarged ? "shrink" : "enlarge", enlarged ? texts.shrink : fill(texts.enlarge, { pane: title }), { key: "size", onclick });
    const attributes = { key: id, "data-pane": id, "aria-label": title, tabindex: -1, hidden: this.#enlarged !== undefined && !enlarged };
    return h("section.fl-pane", attributes, h("div.fl-title", {}, header, button), body);
  }

  #tabList(texts: Texts, tabs: Pane[]): Shape {
    const onkeydown = (event: KeyboardEvent) => {
      const [list, by] = [event.currentTarget as Element, { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
      // After a click on a tab, the arrows go on stepping.
      if (!by || list.hasAttribute("data-clicked")) return;
      event.preventDefault();
      this.turn(by);
      list.querySelector<HTMLElement>('[aria-selected="true"]')?.focus();
    };
    const clicked = (is: boolean) => (event: Event) => (event.currentTarget as Element).toggleAttribute("data-clicked", is);
    const buttons = tabs.map(({ id, title }) => {
      const chosen = id === this.#chosen;
      return h("button.fl-tab", { key: id, role: "tab", "aria-selected": chosen, tabindex: chosen ? 0 : -1, onclick: () => this.open(id) }, title);
    });
    const onkeyup = (event: KeyboardEvent) => event.key === "Tab" && clicked(false)(event);
    return h("div.fl-tabs", { role: "tablist", "aria-label": texts.details, onkeydown, onkeyup, onpointerdown: clicked(true) }, buttons);
  }
}
