// The panes that are lists: the console, and the details.
import { type Child, h, type Shape } from "./dom.ts";
import { pool } from "./loop.ts";
import type { Finding, Gap, Order, Tab, Variable } from "./models.ts";
import { type Content, fill, hint, ink, link, percent, piece, place, row, type Scene, scroller, tag } from "./parts.ts";
import type { ListName } from "./player.ts";

interface List<Row> {
  total: number;
  from: number;
  rows: Row[];
  hint?: string;
}

/** Draws a list's rows, with a way to those before and after them. */
function rows<Row>(s: Scene, name: ListName, list: List<Row> | undefined, draw: (row: Row, index: number) => Child): Child {
  if (!list) return undefined;
  const rest = (count: number, key: string) => {
    if (count <= 0) return undefined;
    const number = count.toLocaleString("en");
    if (list.rows.length !== s.player.rows(name)) return h("p.fl-more", { key }, fill(s.texts.unlisted, { number }));
    return row("fl-more", { key, onclick: () => s.player.lengthen(name) }, fill(s.texts.more, { number }));
  };
  return [rest(list.from, "before"), list.rows.map((one, i) => draw(one, list.from + i)), rest(list.total - list.from - list.rows.length, "after")];
}

const depth = (levels: number | undefined) => `--depth:${Math.min(levels ?? 0, 16)};`;

export function consolePane(s: Scene): Content {
  const output = s.view.console;
  const lines = rows(s, "console", output, (line, i) => {
    const attributes = { key: (output.earlier ?? 0) + i, style: ink(line.role), "data-role": line.role, "data-current": line.current, "data-place": line.place };
    return link(s, "fl-line", line, attributes, h("span.fl-text", {}, line.text));
  });
  // The hint is beside the log, so that the log's text is the program's alone.
  const log = h("div", { role: "log", "aria-label": output.title, "aria-live": s.player.flowing ? "off" : undefined }, lines);
  return { title: output.title, body: scroller("fl-console", output.title, {}, hint(output.hint), log) };
}

export function detailPane(s: Scene, { id, label }: Tab): Content {
  const { route } = s.view.tree ?? {};
  return {
    title: label,
    body: [
      scroller("fl-list", label, { key: id }, details[id]?.(s)),
      id === "tree" && h("p.fl-route", { style: ink(route?.role) }, route && [tag(route.event, route.role), h("span", {}, route.text)]),
    ],
  };
}

const details: Record<string, (s: Scene) => Child> = {
  pool: (s) => s.view.pool && pool(s, s.view.pool),

  tree(s) {
    const { tree } = s.view;
    const nodes = rows(s, "tree", tree, (node, i) =>
      h(
        "div.fl-row.fl-node",
        { key: node.id, style: depth(node.depth), "data-focus": i === tree?.focusRow, "data-path": node.current ? "current" : node.onPath },
        h("span.fl-text", {}, node.pieces.map((part) => piece(part))),
        piece(node.note, "fl-flag"),
      ),
    );
    return [nodes, hint(tree?.hint)];
  },

  variables: (s) => [rows(s, "variables", s.view.variables, (one) => variable(s, one)), hint(s.view.variables.hint)],

  promises(s) {
    const { promises } = s.view;
    const list = rows(s, "promises", promises, (one, i) =>
      link(
        s,
        "fl-card.fl-promise",
        one,
        { style: depth(one.depth) + ink(one.role), "data-focus": i === promises.focus },
        h("span.fl-head", {}, tag(one.tag, one.role), h("b", {}, one.name), h("span.fl-code", {}, one.maker), place(one.place)),
        (one.value || one.note) && h("span.fl-note", {}, one.value && h("code", {}, one.value), one.note),
      ),
    );
    return [list, hint(promises.hint)];
  },

  causes: (s) => [
    rows(s, "causes", s.view.causes, (cause) =>
      link(
        s,
        "fl-card.fl-cause",
        cause,
        { style: ink(cause.role) },
        h("span.fl-head", {}, cause.lead && h("span.fl-note", {}, cause.lead), tag(cause.tag, cause.role), h("span.fl-name", {}, cause.label), place(cause.when)),
        h("span.fl-head", {}, cause.code ? h("code.fl-code", {}, cause.code) : h("span.fl-note", {}, cause.hint), place(cause.place)),
      ),
    ),
    hint(s.view.causes.hint),
  ],

  findings: (s) => [rows(s, "findings", s.view.findings, (finding) => problem(s, finding, finding.count)), hint(s.view.findings.hint)],

  gaps: (s) => rows(s, "gaps", s.view.gaps, (gap) => problem(s, gap)),

  orders: (s) => [s.view.orders.rows.map((one) => order(s, one)), hint(s.view.orders.hint)],

  traffic: (s) => [
    rows(s, "traffic", s.view.traffic, (flow) =>
      link(
        s,
        "fl-card",
        flow,
        { style: ink(flow.role) },
        h("span.fl-head", {}, h("span.fl-name", {}, flow.name), h("span.fl-piece", {}, flow.state)),
        flow.gauge && h("span.fl-gauge", { style: `--length:${percent(flow.gauge.length)};--mark:${percent(flow.gauge.mark)}` }),
      ),
    ),
    hint(s.view.traffic?.hint),
  ],
};

function variable(s: Scene, one: Variable): Shape {
  if (one.note) return h("p.fl-scope", { style: depth(one.depth) }, one.note);
  const attributes = { style: depth(one.depth) + ink(one.role), "data-changed": one.changed };
  const text = h("span.fl-text", { title: one.value }, `${one.name}: `, h("span.fl-piece", {}, one.value));
  const content = [text, one.changed && h("span.fl-flag", { style: ink("warning") }, s.texts.changed)];
  const { path } = one;
  if (!path) return h("div.fl-row.fl-variable", attributes, content);
  const others = s.player.choices.opened?.filter((other) => other !== path) ?? [];
  const toggle = () => s.player.choose({ opened: one.open ? others : [...others, path] });
  return row("fl-variable", { ...attributes, key: path, "aria-expanded": one.open === true, onclick: toggle }, content);
}

function problem(s: Scene, one: Finding | Gap, count?: string): Shape {
  const head = h("span.fl-head", {}, tag(one.kind, one.role), h("span.fl-code", {}, count), place(one.place));
  return link(s, "fl-card", one, { style: ink(one.role) }, head, h("span", {}, one.text), h("span.fl-note", {}, one.advice));
}

function order(s: Scene, one: Order): Shape {
  const lines = one.lines.map((line) => h("code", { "data-differs": line.differs }, line.text));
  const playable = !one.playing && s.player.run?.reorder !== undefined;
  // The one button stays as its order begins to play, and so keeps the focus.
  const button = h("button.fl-button", { "aria-disabled": !playable, onclick: () => playable && s.player.reorder(one.schedule) }, one.button);
  return h(
    "div.fl-order",
    { key: one.schedule, "data-playing": one.playing },
    link(s, "fl-card", one, {}, h("b", {}, one.title), lines, !playable && !one.playing && h("span.fl-note", {}, fill(s.texts.schedule, { schedule: one.schedule }))),
    (playable || one.playing) && button,
  );
}
