// The site's own controls, which go into the viewer's slots.
import { button, element, fill } from "./dom.ts";
import type { Host } from "./manifest.ts";
import { say } from "./words.ts";

export interface Commands {
  examples(): void;
  fresh(): void;
  drafts(): void;
  open(file: File): void;
  host(host: Host): void;
  typescript(on: boolean): void;
  language(): void;
  share(): void;
  run(): void;
  stop(): void;
  ask(): void;
}

export interface ToolbarState {
  host: Host;
  /** Undefined for a page, which cannot be. */
  typescript?: boolean;
  stoppable: boolean;
  /** Of the same program on the whole site, for an embedded frame to link to. */
  address: string;
}

export class Toolbar {
  readonly slots = {
    start: element("div", { class: "site-bar" }),
    end: element("div", { class: "site-bar" }),
    source: element("div", { class: "site-bar" }),
    console: element("div", { class: "site-bar" }),
  };
  readonly #host = element("select", { class: "site-button" });
  readonly #typescript: HTMLButtonElement;
  readonly #stop: HTMLButtonElement;
  readonly #away = element("a", { class: "site-button", target: "_blank", rel: "noopener" });
  readonly #labels: (() => void)[] = [];

  constructor(commands: Commands, embedded: boolean) {
    const labelled = <E extends HTMLElement>(made: E, text: () => string, tip?: () => string) => {
      this.#labels.push(() => Object.assign(made, { textContent: text(), title: tip?.() ?? "" }));
      return made;
    };
    const command = (act: () => void, text: () => string, tip?: () => string) => labelled(button("", act), text, tip);

    const picker = element("input", { type: "file", accept: ".html,.htm,.js,.mjs,.cjs,.ts,.mts,.cts" });
    picker.onchange = () => {
      if (picker.files?.[0]) commands.open(picker.files[0]);
      picker.value = "";
    };
    fill(this.#host, labelled(new Option("", "browser"), () => say("site.host.browser")), new Option("Node", "node"), new Option("Node 10", "node10"));
    this.#host.onchange = () => commands.host(this.#host.value as Host);
    this.#typescript = command(() => commands.typescript(this.#typescript.ariaPressed !== "true"), () => "TypeScript", () => say("site.typescript-tip"));
    this.#stop = command(commands.stop, () => say("window.toolbar.stop"), () => say("window.command.stop"));

    // On a wide screen the style sheet lays this menu out in the bar.
    const menu = element(
      "div",
      { id: "site-menu", class: "site-menu", popover: "" },
      command(commands.fresh, () => say("window.toolbar.new"), () => say("window.command.new")),
      command(() => picker.click(), () => say("window.toolbar.open"), () => say("window.command.open")),
      command(commands.drafts, () => say("window.toolbar.drafts")),
      this.#host,
      this.#typescript,
      command(commands.language, () => say("site.other-language"), () => say("window.command.language")),
    );
    menu.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && menu.matches(":popover-open") && menu.hidePopover(), { capture: true });
    const more = element("button", { type: "button", class: "site-button site-more", popovertarget: menu.id }, "⋯");
    this.#labels.push(() => {
      [more.ariaLabel, this.#host.ariaLabel] = [say("site.more"), say("window.toolbar.host")];
    });

    const brand = element("div", { class: "fl-brand" }, element("b", {}, element("h1", { class: "site-name" }, "frameloop")));
    const examples = command(commands.examples, () => say("window.toolbar.examples"), () => say("window.command.examples"));
    fill(this.slots.start, brand, ...(embedded ? [] : [examples, more, menu]));
    fill(this.slots.end, embedded ? labelled(this.#away, () => say("site.open-whole")) : command(commands.share, () => say("site.share.title")));
    fill(this.slots.source, command(commands.run, () => say("window.source.run"), () => say("site.run-tip")), this.#stop);
    fill(this.slots.console, command(commands.ask, () => say("site.ask.title"), () => say("site.ask.tip")));
    this.relabel();
  }

  relabel(): void {
    for (const label of this.#labels) label();
  }

  update({ host, typescript, stoppable, address }: ToolbarState): void {
    this.#host.value = host;
    [this.#typescript.hidden, this.#typescript.ariaPressed] = [typescript === undefined, String(typescript === true)];
    this.#stop.ariaDisabled = String(!stoppable);
    this.#away.href = address;
  }
}
