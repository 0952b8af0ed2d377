// The painted page. In a live run it takes clicks and keys.
import { type Child, element, h } from "./dom.ts";
import type { Box, Page, View } from "./models.ts";
import { type Content, hint, percent, piece, type Scene } from "./parts.ts";
import type { Input, Run } from "./run.ts";

/** A guess, from a program's text, that a click on its page is followed by typing. */
const takesKeys = /key(down|up|press)|<input|["']input["']|textarea|<select|contenteditable/i;
const arrows: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const mostMoves = 40;
const wheelRest = 120;

export class PagePane {
  #canvas = element("canvas", "");
  #painted: { picture?: number; revision: number } = { revision: 0 };
  /** Has the focus while the keyboard is the page's, which brings up a phone's keyboard and lets an input method compose. */
  #field = element("textarea", "fl-field");
  #mode: "keys" | "pointer" | undefined;
  #pointer = { x: 0.5, y: 0.5 };
  #gesture: Input[] = [];
  #wheel = { deltaX: 0, deltaY: 0, timer: 0 };
  #redraw: () => void;
  #composed: (() => void) | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
    Object.assign(this.#field, { tabIndex: -1, autocapitalize: "off", spellcheck: false });
    this.#field.addEventListener("compositionend", () => this.#composed?.());
    this.#field.onblur = () => {
      this.#mode = undefined;
      queueMicrotask(redraw); // it may be a redraw that took the focus
    };
  }

  /** Another revision of a run may give a picture's number to another picture. */
  async prepare(run: Run, view: View, revision: number): Promise<void> {
    const picture = view.page?.picture;
    if (picture === this.#painted.picture && revision === this.#painted.revision) return;
    const bitmap = picture ? await run.picture(view) : undefined;
    if (revision < this.#painted.revision) return;
    this.#painted = { picture, revision };
    Object.assign(this.#canvas, { width: bitmap?.width ?? 1, height: bitmap?.height ?? 1 });
    if (bitmap) this.#canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  }

  content(s: Scene, page: Page, source: string): Content {
    const live = s.player.run?.send !== undefined && page.width > 0;
    Object.assign(this.#canvas, { role: "img", ariaLabel: page.title });
    this.#listen(s, page);
    const toggle = (mode: "keys" | "pointer", label: string, title: string) =>
      h("button.fl-button", { "data-mode": mode, title, "aria-pressed": this.#mode === mode, onclick: () => this.#take(mode, title) }, label);
    const screen = h(
      "div.fl-screen",
      {
        style: `--width:${page.width};--height:${page.height}`,
        "data-live": live,
        "data-blank": !page.picture,
        title: live && s.texts.clickable,
        ...(live && this.#mouse(s, page, () => takesKeys.test(source) && this.#take("keys", s.texts.keysTip))),
      },
      this.#canvas,
      page.path?.map((box) => outline(page, box)),
      page.target && outline(page, page.target),
      this.#mode === "pointer" && h("span.fl-pointer", { style: `left:${percent(this.#pointer.x)};top:${percent(this.#pointer.y)}` }),
      hint(page.hint),
      live && this.#field,
    );
    this.#field.ariaLabel ??= s.texts.keysTip;
    return {
      title: page.title,
      tools: [
        piece(this.#mode ? { text: s.texts.hasKeys, role: "accent" } : page.status, "fl-status"),
        live && [toggle("pointer", s.texts.pointer, s.texts.pointerTip), toggle("keys", s.texts.keys, s.texts.keysTip)],
      ],
      body: h("div.fl-stage", {}, page.width > 0 ? screen : hint(page.hint)),
    };
  }

  #take(mode: "keys" | "pointer", label: string): void {
    Object.assign(this.#field, { ariaLabel: label, readOnly: mode === "pointer" });
    this.#field.focus({ preventScroll: true });
    this.#mode = mode;
    this.#redraw();
  }

  #mouse(s: Scene, page: Page, clicked: () => void) {
    const at = (type: string, event: MouseEvent): Input => {
      const box = this.#canvas.getBoundingClientRect();
      const [x, y] = [((event.clientX - box.x) / box.width) * page.width, ((event.clientY - box.y) / box.height) * page.height];
      return { type, x: Math.floor(x), y: Math.floor(y), ...modifiers(event) };
    };
    return {
      onpointerdown: (event: PointerEvent) => {
        this.#gesture = event.button === 0 ? [at("pointer-move", event), at("pointer-down", event)] : [];
      },
      onpointermove: (event: PointerEvent) => {
        if (event.buttons === 1 && this.#gesture.length > 0) this.#gesture[Math.min(this.#gesture.length, mostMoves)] = at("pointer-move", event);
      },
      onclick: (event: MouseEvent) => {
        const begun = this.#gesture.length > 0 ? this.#gesture.splice(0) : [at("pointer-move", event), at("pointer-down", event)];
        const clicks = event.detail === 2 ? 2 : 1;
        s.player.send([...begun, at("pointer-up", event)].map((input) => (input.type === "pointer-move" ? input : { ...input, clicks })));
        clicked();
      },
      onwheel: (event: WheelEvent) => {
        if (event.ctrlKey) return;
        event.preventDefault();
        const [wheel, input] = [this.#wheel, at("wheel", event)];
        clearTimeout(wheel.timer);
        wheel.deltaX += event.deltaX;
        wheel.deltaY += event.deltaY;
        wheel.timer = window.setTimeout(() => {
          this.#wheel = { deltaX: 0, deltaY: 0, timer: 0 };
          s.player.send([{ ...input, deltaX: Math.round(wheel.deltaX), deltaY: Math.round(wheel.deltaY) }]);
        }, wheelRest);
      },
    };
  }

  #listen(s: Scene, page: Page): void {
    const field = this.#field;
    const typed = () => {
      if (field.value) s.player.send([{ type: "text-input", key: field.value }]);
      field.value = "";
    };
    field.oninput = (event) => (event instanceof InputEvent && event.isComposing) || typed();
    this.#composed = typed;
    field.onkeydown = (event) => {
      const { key } = event;
      if (event.isComposing || ["Process", "Unidentified", "Dead", "Shift", "Control", "Alt", "Meta"].includes(key)) return;
      if (/^F\d/.test(key) || event.ctrlKey || event.metaKey || (key === "Tab" && this.#mode === "pointer")) return; // the browser's own
      event.preventDefault();
      if (key === "Escape") field.closest(".fl-pane")?.querySelector<HTMLElement>(`[data-mode="${this.#mode}"]`)?.focus();
      else if (this.#mode === "pointer") this.#point(s, page, event);
      else s.player.send(["key-down", "key-up"].map((type) => ({ type, key, ...modifiers(event) })));
    };
  }

  #point(s: Scene, page: Page, { key, shiftKey }: KeyboardEvent): void {
    const [[dx, dy], stride] = [arrows[key] ?? [0, 0], shiftKey ? 0.005 : 0.025];
    const within = (share: number) => Math.min(Math.max(share, 0), 0.999);
    this.#pointer = { x: within(this.#pointer.x + dx * stride), y: within(this.#pointer.y + dy * stride) };
    const [x, y] = [Math.floor(this.#pointer.x * page.width), Math.floor(this.#pointer.y * page.height)];
    if (key === "Enter" || key === " ") s.player.send(["pointer-move", "pointer-down", "pointer-up"].map((type) => ({ type, x, y })));
    this.#redraw();
  }
}

function modifiers(event: MouseEvent | KeyboardEvent): Partial<Input> {
  return { ...(event.shiftKey && { shift: true }), ...(event.ctrlKey && { ctrl: true }), ...(event.altKey && { alt: true }), ...(event.metaKey && { meta: true }) };
}

function outline(page: Page, box: Box): Child {
  const [x, y, width, height] = [box.x / page.width, box.y / page.height, box.width / page.width, box.height / page.height].map(percent);
  const attributes = { style: `left:${x};top:${y};width:${width};height:${height}`, "data-target": box.label !== undefined };
  return h("span.fl-outline", attributes, box.label && h("span", {}, box.label));
}
