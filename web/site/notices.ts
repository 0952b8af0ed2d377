// What the site has to say, over the viewer, so that nothing moves when it comes or goes.
import { button, element, fill } from "./dom.ts";
import { say } from "./words.ts";

export interface Notice {
  text: string;
  problem?: boolean;
  action?: { label: string; act(): void };
}

export class Notices {
  readonly element = element("aside", { class: "site-notices" });
  readonly #alerts = element("div", { role: "alert" });
  readonly #progress = element("div", { class: "site-notice site-progress", hidden: "" });
  readonly #bar = element("progress", { max: "1" });
  readonly #label = element("span");
  readonly #shown = new Map<string, HTMLElement>();
  readonly #shares = new Map<string, number>();

  constructor() {
    fill(this.#progress, this.#label, this.#bar);
    fill(this.element, this.#alerts, this.#progress);
  }

  /** A topic has one notice at a time. Without a notice, it has none. */
  set(topic: string, notice?: Notice): void {
    const old = this.#shown.get(topic);
    if (notice && old?.firstChild?.textContent === notice.text) return;
    if (old?.contains(document.activeElement)) document.querySelector<HTMLElement>(".fl-sentence, .site-button")?.focus();
    old?.remove();
    this.#shown.delete(topic);
    if (!notice) return;
    const { text, problem, action } = notice;
    const act = () => {
      this.set(topic);
      action?.act();
    };
    const made = element(
      "div",
      { class: "site-notice", "data-problem": String(problem === true) },
      element("p", {}, text),
      action && button(action.label, act, { class: "site-button site-primary" }),
      button("✕", () => this.set(topic), { class: "site-button site-close", "aria-label": say("site.dismiss") }),
    );
    this.#shown.set(topic, made);
    this.#alerts.append(made);
  }

  progress(name: string, share: number): void {
    if (!name.endsWith(".wasm")) return; // a font comes too soon to be worth a word
    if (share < 1) this.#shares.set(name, share);
    else this.#shares.delete(name);
    const [first] = this.#shares;
    this.#progress.hidden = !first;
    if (!first) return;
    const label = first[0] === "engine.wasm" ? say("site.loading.engine") : say("site.loading.transform");
    [this.#label.textContent, this.#bar.ariaLabel, this.#bar.value] = [label, label, first[1]];
  }
}
