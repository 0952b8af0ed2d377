// Reads what Go's internal/view/recording writes, which describes the format.
import { Film } from "./film.ts";
import type {
  Cause, Causes, Lesson, Line, Output, Quiz, RecordedFile, RecordedHead, RecordedQuiz, RecordedStep, Rows, Steps, Timeline, Variables, View, ViewRequest,
} from "./models.ts";
import type { Run } from "./run.ts";

export interface Recording extends Run {
  /** The question in the main file's comments, if it has one. */
  readonly lesson: Lesson | undefined;
  /** Sentences on what was left out. */
  readonly notices: string[];
}

/** Unpacks a recording, which is gzip. It rejects if that is damaged. */
export async function openRecording(bytes: BlobPart): Promise<Recording> {
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return new Reader(text);
}

interface Stop {
  cursor: number;
  time: number;
  /** The coarsest size of step that stops here, counted from 1. */
  grain: number;
  key: boolean;
  patch: string;
}

class Reader implements Recording {
  readonly notices: string[] = [];
  predict?: (guess?: string[]) => Promise<Quiz>;

  #head: RecordedHead;
  #files = new Map<string, string>();
  #stops: Stop[] = [];
  #output: string[] = [];
  #jobs = new Map<number, { cause: number; links: string }>();
  #timelines: { thread: number; timeline: Timeline }[] = [];
  #film = new Film();
  /** The steps from a key on, as far as they have been patched together. */
  #reel: { from: number; steps: RecordedStep[] } = { from: 0, steps: [] };

  constructor(text: string) {
    const [head = "", ...lines] = text.trimEnd().split("\n");
    this.#head = JSON.parse(head.slice(head.indexOf("\t")));
    for (const line of lines) {
      const tab = line.indexOf("\t");
      const [kind = "", ...numbers] = line.slice(0, tab).split(" ");
      this.#take(kind, numbers.map(Number), line.slice(tab + 1));
    }
  }

  #take(kind: string, [a = 0, b = 0, c = 0, d = 0]: number[], json: string): void {
    switch (kind) {
      case "step": {
        const { cursor, time } = this.#stops.at(-1) ?? { cursor: 0, time: 0 };
        this.#stops.push({ cursor: cursor + a, time: time + b, grain: c, key: d === 1, patch: json });
        break;
      }
      case "file": {
        const file: RecordedFile = JSON.parse(json);
        this.#files.set(file.name, file.text);
        break;
      }
      case "quiz": {
        const { answers, ...quiz }: RecordedQuiz = JSON.parse(json);
        this.predict = async (guess) => ({ ...quiz, verdict: answers.find(({ begins }) => begins.every((line, i) => line === guess?.[i]))?.verdict });
        break;
      }
      case "output":
        this.#output.push(json);
        break;
      case "job":
        this.#jobs.set(a, { cause: b, links: json });
        break;
      case "picture":
        this.#film.shots.push({ width: b, height: c, runs: json });
        break;
      case "timeline":
        this.#timelines.push({ thread: a, timeline: JSON.parse(json) });
        break;
      case "notice":
        this.notices.push(JSON.parse(json));
    }
  }

  get lesson(): Lesson | undefined {
    return this.#head.lesson;
  }

  async source(file: string): Promise<string> {
    return this.#files.get(file) ?? "";
  }

  async picture({ page }: View): Promise<ImageBitmap | undefined> {
    return this.#film.picture(page?.picture ?? 0);
  }

  async view(request: ViewRequest): Promise<View> {
    const after = (stop: Stop) => (request.seek ? stop.time > (request.time ?? 0) : stop.cursor >= request.cursor);
    const index = Math.max(0, Math.min(firstWhere(this.#stops, after) - Number(request.seek ?? false), this.#stops.length - 1));
    const { threads } = this.#step(index);
    const thread = threads[request.thread ?? 0] ? (request.thread ?? 0) : 0;
    const view = { ...this.#head.view, ...threads[0], ...threads[thread] };
    const frame = view.calls?.[request.frame ?? 0] ? (request.frame ?? 0) : 0;
    const steps = this.#steps(view.steps, index, request);
    const timeline = this.#timeline(view.timeline, thread, steps.time, request);
    const { stack } = view.loop;
    const causes = this.#causes(request.selected);
    return {
      ...view,
      steps,
      causes,
      sentence: request.held ? this.#head.held : request.hurrying ? this.#head.hurrying : view.sentence,
      source: { ...view.source, ...(request.hurrying && { follow: undefined, running: undefined }), origin: causes.rows[0]?.pos },
      console: this.#console(view.console, steps.cursor, request.console),
      loop: { ...view.loop, stack: { ...stack, calls: stack.calls?.map((call, i) => ({ ...call, chosen: i === frame })) } },
      variables: closed(view.calls?.[frame] ?? view.variables, request.opened ?? []),
      timeline: { ...timeline, bars: timeline.bars?.map((bar) => ({ ...bar, ahead: bar.step > steps.cursor })) },
    };
  }

  #step(index: number): RecordedStep {
    let from = index;
    while (from > 0 && !this.#stops[from]?.key) from--;
    if (from !== this.#reel.from) this.#reel = { from, steps: [] };
    const { steps } = this.#reel;
    for (const { patch } of this.#stops.slice(from + steps.length, index + 1)) steps.push(patched(steps.at(-1), JSON.parse(patch)) as RecordedStep);
    return steps[index - from] ?? { threads: [] };
  }

  #steps(own: Steps, index: number, request: ViewRequest): Steps {
    const [stops, { moves, opening }] = [this.#stops, this.#head.view.steps];
    const last = stops.at(-1)?.cursor ?? 0;
    const next = (grain: number, direction: number) => {
      let i = index + direction;
      while ((stops[i]?.grain ?? grain) < grain) i += direction;
      return stops[i]?.cursor;
    };
    return {
      ...own,
      last,
      opening,
      time: request.flowing ? Math.max(own.time, request.time ?? 0) : own.time,
      moves: moves.map((move, i) => ({ ...move, back: next(i + 1, -1) ?? 0, forward: next(i + 1, 1) ?? last, found: true })),
    };
  }

  #console(own: Output, cursor: number, range: Rows | undefined): Output {
    const [from, earlier] = [Math.max(0, own.total - (range?.count ?? own.total)), own.earlier ?? 0];
    const lines = this.#output.slice(earlier + from, earlier + own.total).map((json): Line => JSON.parse(json));
    return { ...own, from, rows: lines.map((line) => ({ ...line, current: line.step === cursor })) };
  }

  #causes(selected: number | undefined): Causes {
    const rows: Cause[] = [];
    for (let job = this.#jobs.get(selected ?? 0), n = 0; job && n <= this.#head.mostCauses; job = this.#jobs.get(job.cause), n++) rows.push(...JSON.parse(job.links));
    if (!rows[0]) return this.#head.view.causes;
    rows[0].lead = undefined;
    return { total: rows.length, from: 0, rows };
  }

  /** Of the recorded timelines around a time, this is the one whose length is nearest to what is asked for. */
  #timeline(own: Timeline, thread: number, time: number, { stretch, flowing }: ViewRequest): Timeline {
    if (!stretch && !flowing) return own;
    const wide = this.#timelines.filter((t) => t.thread === thread).map((t) => t.timeline);
    const around = wide.filter(({ stretch: { from, length } }) => from <= time && time <= from + length);
    if (!stretch) return around[0] ?? own;
    const distance = (t: Timeline) => Math.abs(Math.log(t.stretch.length / stretch.length));
    // Zooming out must not leave the step's own timeline there.
    const choices = stretch.length > own.stretch.length && around.length > 0 ? around : [own];
    const nearest = choices.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    return nearest === own && stretch.length < own.stretch.length ? { ...own, stretch } : nearest;
  }
}

/** The index of the first item for which a test holds, given that it holds for all the later ones. */
function firstWhere<T>(items: T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Applies a patch to a copy, which shares all that is unchanged. */
function patched(old: unknown, patch: unknown): unknown {
  if (typeof patch !== "object" || patch === null || typeof old !== "object" || old === null) return patch ?? undefined;
  const next: object = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, change] of Object.entries(patch)) Reflect.set(next, key, patched(Reflect.get(old, key), change));
  return next;
}

/** Hides what is inside the objects that are not opened. One whose fields were not recorded cannot be. */
function closed(variables: Variables, opened: string[]): Variables {
  let hiddenBelow = Infinity;
  const rows = variables.rows.flatMap((row) => {
    const [depth, open] = [row.depth ?? 0, row.open && opened.includes(row.path ?? "")];
    if (depth > hiddenBelow) return [];
    hiddenBelow = open ? Infinity : depth;
    return { ...row, open, path: row.open ? row.path : undefined };
  });
  return { ...variables, rows, total: variables.total - variables.rows.length + rows.length };
}
