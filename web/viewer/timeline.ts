// The timeline, and the slider over the whole run.
import { h, type Shape } from "./dom.ts";
import { type Command, commandButton } from "./keys.ts";
import type { Bar, Mark, Stretch } from "./models.ts";
import { type Content, hint, ink, percent, row, type Scene } from "./parts.ts";

type Span = { from: number; to: number };

const share = (time: number, { from, length }: Stretch) => (time - from) / length;

/** A style that places a span, with what is out of sight cut off so that its label is not. */
function placed({ from, to }: Span, stretch: Stretch): string {
  const [left, right] = [Math.max(share(from, stretch), -0.002), Math.min(share(to, stretch), 1.002)];
  return `left:${percent(left)};width:${percent(right - left)};`;
}

export function timelinePane(s: Scene, commands: Record<"zoomIn" | "zoomOut" | "fit", Command>): Content {
  const { timeline, steps } = s.view;
  const { stretch } = timeline;
  const inSight = <T extends Span>(spans: T[] = []) => spans.filter(({ from, to }) => to >= stretch.from && from <= stretch.from + stretch.length);
  const marks = (className: string, all: Mark[] | undefined) =>
    inSight(all).map((mark) => h(`span.${className}`, { style: placed(mark, stretch) + ink(mark.role) }, mark.label));
  const bar = (one: Bar) => {
    const style = `${placed(one, stretch)}${ink(one.role)}--depth:${one.depth ?? 0}`;
    const attributes = { style, "data-ahead": one.ahead, "data-alarming": one.alarming, "data-selected": one.job === s.player.choices.selected };
    if (!one.label) return h("span.fl-bar", { ...attributes, "data-thin": true });
    const select = (event: Event) => {
      event.stopPropagation();
      s.open("causes");
      s.player.choose({ selected: one.job });
      s.player.go(one.step);
    };
    return row("fl-bar", { ...attributes, key: one.job, title: one.tip, onclick: select }, h("span", {}, one.label));
  };
  const seek = (event: MouseEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    s.player.seek(stretch.from + ((event.clientX - box.x) / box.width) * stretch.length);
  };
  const chart = h(
    "div.fl-chart",
    { tabindex: 0, role: "group", "aria-label": timeline.title, style: `--rows:${timeline.rows}`, onclick: seek },
    marks("fl-dropped", timeline.dropped),
    marks("fl-vsync", timeline.vsyncs),
    marks("fl-tick", timeline.ruler),
    h("div.fl-bars", {}, inSight(timeline.bars).map(bar)),
    h("span.fl-now", { style: `left:${percent(share(steps.time, stretch))}` }),
  );
  return {
    title: timeline.title,
    tools: [
      h("span.fl-status", { style: ink("warning") }, s.view.overview.warning),
      commandButton(s.texts, "zoomOut", commands.zoomOut),
      commandButton(s.texts, "zoomIn", commands.zoomIn),
      h("button.fl-button", { title: s.texts.fit, "aria-pressed": !s.player.zoom, onclick: commands.fit.run }, s.texts.auto),
    ],
    body: timeline.hint ? hint(timeline.hint) : chart,
  };
}

export function slider(s: Scene): Shape {
  const { overview, steps } = s.view;
  const { stretch } = overview;
  const drag = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    const track = event.currentTarget as Element;
    const box = track.getBoundingClientRect();
    track.setPointerCapture(event.pointerId);
    s.player.seek(stretch.from + Math.min((event.clientX - box.x) / box.width, 1) * stretch.length);
  };
  // The arrows, Home and End step here as they do everywhere.
  const range = { "aria-valuemin": steps.first, "aria-valuemax": steps.last, "aria-valuenow": steps.cursor, "aria-valuetext": steps.clock };
  return h(
    "div.fl-slider",
    { role: "slider", tabindex: 0, "aria-label": s.texts.moment, title: overview.tip, ...range, onpointerdown: drag, onpointermove: drag },
    h("span.fl-track", {}, overview.bars?.map((bar) => h("span", { style: placed(bar, stretch) + ink(bar.alarming ? "danger" : bar.role) }))),
    h("span.fl-knob", { style: `left:${percent(Math.min(share(steps.time, stretch), 1))}` }),
  );
}
