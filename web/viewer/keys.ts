// Commands, and the keys that give them.
import { type Attributes, h, type Shape } from "./dom.ts";
import type { Texts } from "./models.ts";
import { fill, type Icon, iconButton } from "./parts.ts";

export interface Command {
  /** Values of KeyboardEvent.key, with letters in upper case. The first is the one that tips name. */
  keys: string[];
  text: keyof Texts;
  run(): void;
}

const signs: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", " ": "Space" };
const signOf = (key = "") => signs[key] ?? key;

export function commandButton(texts: Texts, icon: Icon, { keys, text, run }: Command, attributes: Attributes = {}): Shape {
  return iconButton(icon, texts[text], { title: fill(texts.tip, { does: texts[text], keys: signOf(keys[0]) }), onclick: run, ...attributes });
}

export function keyList(texts: Texts, commands: Command[]): Shape {
  const entry = (keys: string[], text: string) => h("div", {}, h("dt", {}, keys.map((key) => h("kbd", {}, key))), h("dd", {}, text));
  return h("dl.fl-keys", {}, commands.map(({ keys, text }) => entry([signOf(keys[0])], texts[text])), entry(["↑", "↓"], texts.rows));
}

/** Says that the element with the focus has its own use for a key. */
function isTaken({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (/^F\d/.test(key) || (target.matches(".fl-choice select") && /Left|Right|Home|End/.test(key))) return false;
  return target.closest(key === " " ? "button, a, summary, input, textarea, select, [contenteditable]" : "input, textarea, select, [contenteditable]") !== null;
}

/** A key that is held down waits for the viewer to catch up. */
export function obey(event: KeyboardEvent, commands: Command[], busy: boolean): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
  const command = commands.find(({ keys }) => keys.includes(event.key.length === 1 ? event.key.toUpperCase() : event.key));
  if (command && !(event.repeat && busy)) command.run();
  if (command || moveInList(event)) event.preventDefault();
}

/** Moves the focus through the rows of the list that has it. */
export function moveInList({ key, target }: KeyboardEvent): boolean {
  const list = target instanceof Element ? target.closest(".fl-scroll, .fl-chart") : null;
  const rows = [...(list?.querySelectorAll("button") ?? [])];
  if (rows.length === 0 || (key !== "ArrowDown" && key !== "ArrowUp")) return false;
  const at = rows.indexOf(target as HTMLButtonElement);
  const next = key === "ArrowDown" ? rows[at + 1] : rows[(at < 0 ? rows.length : at) - 1];
  next?.focus();
  return next !== undefined; // past the last row, the key scrolls
}
