// The small pieces that the panes are made of.
import { type Attributes, type Child, h, type Shape } from "./dom.ts";
import type { Piece, Texts, View } from "./models.ts";
import type { Player } from "./player.ts";

/** What a pane is drawn from. */
export interface Scene {
  view: View;
  texts: Texts;
  player: Player;
  /** Brings a tab to the front. */
  open(tab: string): void;
}

/** What goes in a pane's title bar, and under it. */
export interface Content {
  title: string;
  tools?: Child;
  body: Child;
}

/** A style that makes a role's colour the element's --ink. */
export function ink(role: string | undefined): string {
  return `--ink:var(--${role ?? "text"});`;
}

export function fill(text: string, places: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) => String(places[name]));
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(3)}%`;
}

export function tag(text: string, role: string): Shape {
  return h("span.fl-tag", { style: ink(role) }, text);
}

export function piece(part: Piece | undefined, className = "fl-piece"): Child {
  return part && h(`span.${className}`, { style: ink(part.role) }, part.text);
}

export function place(text: string | undefined): Child {
  return text && h("span.fl-place", {}, text);
}

export function hint(text: string | undefined): Child {
  return text && h("p.fl-hint", {}, text);
}

/** A box that scrolls. It is one stop for Tab, and the arrows move through its rows. */
export function scroller(className: string, label: string, attributes: Attributes, ...children: Child[]): Shape {
  return h(`div.fl-scroll.${className}`, { tabindex: 0, role: "group", "aria-label": label, ...attributes }, children);
}

/** A row of a scroller that does something. */
export function row(className: string, attributes: Attributes, ...children: Child[]): Shape {
  return h(`button.fl-row.${className}`, { tabindex: -1, ...attributes }, children);
}

/** A row that leads to its step, if it has one. */
export function link(s: Scene, className: string, to: { step: number; tip?: string }, attributes: Attributes, ...children: Child[]): Shape {
  if (to.step < 0) return h(`div.fl-row.${className}`, attributes, children);
  return row(className, { title: to.tip, onclick: () => s.player.go(to.step), ...attributes }, children);
}

const icons = {
  start: "M6 5v14M19 6l-6 6 6 6M13 6l-6 6 6 6",
  end: "M18 5v14M5 6l6 6-6 6M11 6l6 6-6 6",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  play: "M8 5.5v13l11-6.5z",
  pause: "M7 6h2.5v12H7zM14.5 6H17v12h-2.5z",
  over: "M4 14a8 8 0 0 1 15.5-2.5M20 6v6h-6M12 17.5v1",
  out: "M12 14V4M7.5 8.5L12 4l4.5 4.5M12 18.5v1",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M14 5v14M16 6v12M18 8v8",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.5",
  enlarge: "M14 5h5v5M10 19H5v-5M19 5l-5 5M5 19l5-5",
  shrink: "M19 10h-5V5M5 14h5v5M14 10l5-5M10 14l-5 5",
  zoomIn: "M12 6v12M6 12h12",
  zoomOut: "M6 12h12",
  close: "M6 6l12 12M18 6L6 18",
};

export type Icon = keyof typeof icons;

export function iconButton(icon: Icon, label: string, attributes: Attributes): Shape {
  const picture = h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: icons[icon] }));
  return h("button.fl-icon", { "aria-label": label, title: label, "data-icon": icon, ...attributes }, picture);
}
