// Ask my browser: the same code in the real browser, with the two outputs side by side.
import { compare, compareEach, entriesOf, type Likeness, transcriptOf } from "./compare.ts";
import { button, type Child, element, fill, openDialog } from "./dom.ts";
import { type RealLine, realFrame } from "./frame.ts";
import type { LiveRun } from "./live.ts";
import type { Reply } from "./protocol.ts";
import { message, Problem, say } from "./words.ts";

/** In milliseconds: how much longer than the simulation the browser gets, and the silence that is taken for its end. */
const grace = 600;
const quiet = 300;
const search = { maxRuns: 500, maxWork: 20 };

/** playOrder shows the simulation in the order that the browser took. */
export async function askBrowser(run: LiveRun, playOrder: (schedule: string) => void): Promise<void> {
  const { config, reading, around } = run;
  if (config.host !== "browser") throw new Problem(message("site.ask.node"));
  if (!/\.(html?|m?js)$/i.test(config.file)) throw new Problem(message("site.ask.typescript"));
  const simulated = await run.outcome();
  if (!simulated) throw new Problem(message("site.ask.endless"));

  const real: RealLine[] = [];
  const hadInput = Boolean(config.inputs?.length || config.actions?.length);
  const verdict = element("p", { class: "site-verdict", role: "status" });
  const [ours, theirs] = [0, 1].map(() => element("ol", { class: "site-output" }));
  const closed = new AbortController();
  const due = performance.now() + grace + (hadInput ? 0 : simulated.time);
  let explored: Promise<Reply> | undefined;
  let timer = 0;

  const tell = (kind: Likeness | "waiting" | "known", ...content: Child[]) => {
    verdict.dataset.kind = kind;
    fill(verdict, ...content);
  };
  const list = (marks: Likeness[] = []) => {
    const rows = (texts: string[]) => entriesOf(texts).map((text, i) => element("li", marks[i] === "different" ? { "data-differs": "" } : {}, text));
    fill(ours, ...rows(simulated.lines));
    fill(theirs, ...rows(real.map((line) => line.text)));
  };
  const judge = async () => {
    const [likeness, count, marks] = [compare(real, simulated.lines), real.length, compareEach(real, simulated.lines)];
    const unfinished = hadInput && !marks.slice(0, entriesOf(real.map((line) => line.text)).length).includes("different");
    if (likeness === "different" && unfinished) return tell("waiting", say("site.ask.give-input"));
    list(marks);
    if (likeness !== "different") return tell(likeness, likeness === "same" ? say("site.ask.same") : say("site.ask.alike"));
    tell("waiting", say("site.ask.searching"));
    explored ??= around.aside.ask({ op: "explore", config: { ...config, schedule: undefined }, search });
    const { orders, complete } = (await explored.catch(() => undefined))?.explored ?? { orders: [], complete: false };
    if (count !== real.length) return;
    const known = orders.find((order) => compare(real, transcriptOf(order)) !== "different");
    if (!known) return tell("different", complete ? say("site.ask.unknown") : say("site.ask.unknown-so-far"));
    const play = () => {
      dialog.close();
      playOrder(known.schedule);
    };
    tell("known", say("site.ask.known"), " ", button(say("site.ask.play"), play));
  };
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(judge, Math.max(quiet, due - performance.now()));
  };
  const onLine = (line: RealLine) => {
    real.push(line);
    theirs.append(element("li", {}, line.text));
    wait();
  };

  const frame = realFrame(config.file, config.source, say("site.ask.frame"), onLine, closed.signal);
  Object.assign(frame, { width: config.width, height: config.height });
  const column = (title: string, output: HTMLElement) => element("section", { "aria-label": title, tabindex: "0" }, element("h3", {}, title), output);
  tell("waiting", say("site.ask.running"));
  list();
  const dialog = openDialog(
    say("site.ask.title"),
    "site-ask",
    verdict,
    // A browser gives no animation frames to a frame that is out of sight, so a script's blank one is shown too.
    element("div", { class: "site-frame", "data-blank": String(!reading.page) }, frame),
    element("div", { class: "site-columns" }, column(say("site.ask.simulated"), ours), column(say("site.ask.real"), theirs)),
    element("p", { class: "site-note" }, say("site.ask.note")),
  );
  dialog.addEventListener("close", () => {
    closed.abort();
    clearTimeout(timer);
  });
  wait();
}
