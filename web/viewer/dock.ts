// The bottom of the viewer: the buttons that step, and the sentence.
import { type Child, h, type Shape } from "./dom.ts";
import { type Command, commandButton } from "./keys.ts";
import { fill, ink, type Scene, tag } from "./parts.ts";
import { type Speed, speeds } from "./player.ts";
import { slider } from "./timeline.ts";

type Transport = Record<"start" | "back" | "play" | "forward" | "end" | "over" | "out", Command>;

export function dock(s: Scene, commands: Transport): Shape {
  const { texts, player } = s;
  const { steps } = s.view;
  // A button with nowhere to go stays enabled, since disabling it would take the focus from it.
  const atStart = { "aria-disabled": steps.cursor <= steps.first };
  const atEnd = { "aria-disabled": steps.cursor >= steps.last && !player.run?.advance };
  const speedLabels: Partial<Record<Speed, string>> = { guided: texts.guided, real: texts.real };
  return h(
    "section.fl-dock",
    { "aria-label": texts.controls },
    sentence(s),
    h(
      "div.fl-transport",
      {},
      commandButton(texts, "start", commands.start, atStart),
      commandButton(texts, "back", commands.back, atStart),
      commandButton(texts, player.playing ? "pause" : "play", commands.play, { "aria-label": player.playing ? texts.pause : texts.playWord }),
      commandButton(texts, "forward", commands.forward, atEnd),
      commandButton(texts, "end", commands.end, atEnd),
    ),
    h("div.fl-leaps", {}, commandButton(texts, "over", commands.over, atEnd), commandButton(texts, "out", commands.out, atEnd)),
    choice("fl-grain", texts.stepBy, player.grain, steps.moves, (grain) => {
      player.grain = grain;
    }),
    choice("fl-speed", texts.speed, player.speed, speeds.map((id) => ({ id, label: speedLabels[id] ?? id })), (speed) => {
      player.speed = speed as Speed;
    }),
    slider(s),
    h("span.fl-clock", {}, steps.clock),
  );

  function choice(className: string, label: string, value: string, options: { id: string; label: string }[], choose: (id: string) => void): Child {
    const onchange = ({ target }: Event) => {
      choose((target as HTMLSelectElement).value);
      player.refresh();
    };
    return h(`label.fl-choice.${className}`, {}, h("span", {}, label), h("select", { value, onchange }, options.map((one) => h("option", { value: one.id }, one.label))));
  }
}

/** The step's number is for a screen reader, which would say nothing if two steps had the same words. */
function sentence({ view, texts, player, open }: Scene): Shape {
  const { sentence: said, steps, source } = view;
  const line = source.running?.line;
  return h(
    "div.fl-sentence",
    { style: ink(said.role), tabindex: 0, role: "group", "aria-label": texts.sentence },
    h(
      "p",
      { role: "status", "aria-live": player.flowing ? "off" : "polite" },
      tag(said.tag, said.role),
      " ",
      h("span.fl-said", {}, said.text),
      said.race && [" ", h("span.fl-race", {}, said.race)],
      said.terms && [" ", h("span.fl-terms", {}, said.terms)],
      h("span.fl-unseen", {}, " ", fill(line ? texts.stepOnLine : texts.step, { step: steps.cursor, line: line ?? 0 })),
    ),
    said.race && h("button.fl-button", { onclick: () => open("orders") }, texts.orders),
  );
}
