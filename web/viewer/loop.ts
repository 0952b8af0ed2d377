// The event loop: its stages, the call stack and the queues, and Node's phases and thread pool.
import { type Child, h, type Shape } from "./dom.ts";
import type { Job, Phases, Pool, Queue, Stack } from "./models.ts";
import { type Content, hint, ink, link, percent, place, row, type Scene, scroller, tag } from "./parts.ts";

type Heading = Pick<Queue, "title" | "role" | "count">;

/** Without a pane of their own, Node's phases stand where the browser's task queues do. */
export function loopPane(s: Scene, withPhases: boolean): Content {
  const { loop, phases } = s.view;
  const { tasks, ticks, callbacks } = loop;
  const stages = loop.stages.map((stage) => h("li", { style: ink(stage.role), "aria-current": stage.current && "step", title: stage.tip }, stage.label));
  const threads = loop.threads.map(({ id, label, chosen }) =>
    h("button.fl-tab", { "aria-pressed": chosen === true, onclick: () => s.player.choose({ thread: id, frame: 0 }) }, label),
  );
  const current = phases?.ring.find((phase) => phase.current);
  const busy = phases?.ring.filter((phase) => phase === current || phase.total > 0) ?? [];
  return {
    title: loop.threads[0]?.label ?? "",
    tools: threads.length > 1 && h("div.fl-tabs", { "data-title": true }, threads),
    body: [
      h("ol.fl-stages", { "aria-label": s.texts.stages }, stages),
      h(
        "div.fl-queues",
        {},
        well("stack", loop.stack, stack(s, loop.stack)),
        queue(s, "microtasks", loop.microtasks),
        tasks && well("tasks", tasks, [tasks.lanes.map((lane) => laneOf(s, lane)), tasks.footer && h("p.fl-footer", {}, tasks.footer)]),
        phases && withPhases && well("tasks", { title: phases.title, role: "task", count: current?.title }, busy.map((phase) => laneOf(s, phase))),
        ticks && queue(s, "ticks", ticks),
        queue(s, "waiting", loop.waiting),
        callbacks && queue(s, "callbacks", callbacks),
      ),
    ],
  };
}

function well(name: string, heading: Heading, content: Child): Shape {
  return h(
    "div.fl-queue",
    { key: name, "data-queue": name, style: ink(heading.role) },
    h("h3", {}, heading.title, heading.count && h("span.fl-count", {}, heading.count)),
    scroller("fl-well", heading.title, {}, content),
  );
}

function queue(s: Scene, name: string, model: Queue): Shape {
  return well(name, model, [jobs(s, model), hints(model.hints)]);
}

/** The style sheet shows the longer if there is room. */
function hints(texts: string[] | undefined): Child {
  return texts && h("p.fl-hint", {}, h("span.fl-long", {}, texts[0]), h("span.fl-short", {}, texts.at(-1)));
}

function jobs(s: Scene, model: Queue): Child {
  return [model.jobs?.map((one) => job(s, one)), model.more && h("p.fl-more", {}, model.more)];
}

function laneOf(s: Scene, lane: Queue & { id: string; tip?: string; narrow?: boolean; current?: boolean }): Shape {
  return h(
    "div.fl-lane",
    { key: lane.id, "data-empty": lane.total === 0, "data-narrow": lane.narrow, "aria-current": lane.current && "step" },
    h("span.fl-lane-name", { title: lane.tip }, lane.title),
    h("div.fl-lane-jobs", {}, jobs(s, lane), lane.hints && h("span.fl-more", {}, lane.hints[0])),
  );
}

function job(s: Scene, model: Job): Shape {
  const select = () => {
    s.open("causes");
    s.player.choose({ selected: model.id });
  };
  const style = `${ink(model.role)}--left:${percent(model.left ?? 0)}`;
  return row(
    "fl-job",
    { key: model.id, "data-job": model.id, "data-selected": model.id === s.player.choices.selected, style, title: model.tip, onclick: select },
    tag(model.tag, model.role),
    model.name ? h("span.fl-name", {}, model.name) : h("span.fl-code", {}, model.code),
    model.countdown && h("span.fl-countdown", {}, model.countdown),
    place(model.place),
  );
}

function stack(s: Scene, model: Stack): Child {
  const calls = model.calls?.map((call, i) => {
    const choose = () => {
      s.open("variables");
      s.player.choose({ frame: i });
    };
    const attributes = { key: model.total - i, style: ink(call.role), title: call.tip, "data-chosen": call.chosen, onclick: choose };
    return row("fl-call", attributes, h("span.fl-name", {}, call.name), place(call.place));
  });
  return [
    model.paused?.map((paused) => link(s, "fl-paused", paused, {}, h("span.fl-code", {}, paused.name), place(paused.place))),
    h("div.fl-gap", {}, !model.paused && !model.job && hints(model.hints)),
    calls,
    model.more && h("p.fl-more", {}, model.more),
    model.job && job(s, model.job),
  ];
}

export function phasesPane(s: Scene, phases: Phases): Content {
  return {
    title: phases.title,
    tools: h("span.fl-status", {}, phases.subtitle),
    body: scroller("fl-phases", phases.title, {}, h("div.fl-ring", {}, phases.ring.map((phase) => laneOf(s, phase)))),
  };
}

export function pool(s: Scene, model: Pool): Child {
  const threads = model.threads.map((thread) => h("div.fl-well", {}, thread.job ? job(s, thread.job) : h("p.fl-more", {}, thread.free)));
  const { waiting } = model;
  return h("div.fl-pool", {}, threads, h("div.fl-queue", {}, h("h3", {}, waiting.title), jobs(s, waiting), hint(waiting.hints?.[0])));
}
