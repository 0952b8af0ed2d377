// Moves the cursor through a run, and keeps the view at it.
import type { Quiz, Rows, Steps, View, ViewRequest } from "./models.ts";
import type { Input, Run, Showing } from "./run.ts";

export const speeds = ["guided", "1/100", "1/10", "real"] as const;
export type Speed = (typeof speeds)[number];
const rates: Record<Speed, number> = { guided: 1, "1/100": 0.01, "1/10": 0.1, real: 1 };

const lists = ["console", "tree", "promises", "variables", "causes", "findings", "gaps", "traffic"] as const;
export type ListName = (typeof lists)[number];

const millisecond = 1e6;
const usualRows = 100;
// Real times, in milliseconds.
const coarseLinger = 700;
const readingTime = 180;
const longestFrame = 100;
const longestSearch = 1500;

/** What the reader has chosen to look at. */
type Choices = Pick<ViewRequest, "thread" | "frame" | "selected" | "opened">;
type Where = Pick<ViewRequest, "cursor" | "time" | "seek" | "flowing" | "hurrying">;

export interface Screen {
  /** The timeline's width, in pixels. */
  width(): number;
  /** Resolves when the view is on the screen, with its picture and its source. */
  draw(run: Run, view: View): Promise<void>;
  rest(view: View): void;
  fail(error: unknown): void;
}

export class Player {
  run: Run | undefined;
  view: View | undefined;
  grain = "statement";
  speed: Speed = "guided";
  choices: Choices = {};
  /** The length of time that the timeline shows, unless it zooms by itself. */
  zoom: number | undefined;
  /** Says that steps go by too fast to read. */
  flowing = false;
  /** Goes up whenever the run may have changed in place. */
  revision = 0;

  #screen: Screen;
  #rows: Partial<Record<ListName, number>> = {};
  #held = false;
  /** Stands for one spell of playing. */
  #playing: object | undefined;
  #queue: Promise<void> = Promise.resolve();
  #waiting = 0;
  #sought: number | undefined;

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  get playing(): boolean {
    return this.#playing !== undefined;
  }

  /** Says that earlier commands have yet to be carried out. */
  get busy(): boolean {
    return this.#waiting > 0;
  }

  async show(run: Run, { cursor, lesson, play }: Showing): Promise<void> {
    const fresh = run !== this.run;
    this.revision++;
    if (fresh || cursor !== undefined) this.#playing = undefined;
    if (fresh) {
      // The last run may never answer, so this one does not wait behind it.
      [this.run, this.#queue, this.#sought] = [run, Promise.resolve(), undefined];
      [this.choices, this.#rows, this.zoom] = [{ opened: this.choices.opened }, {}, undefined];
    }
    if (fresh || cursor !== undefined) this.#held = cursor === undefined && !play && lesson?.held === true;
    await this.#do(async () => {
      if (cursor === "end") return this.#toEnd();
      if (cursor !== undefined) return this.#reach(cursor);
      if (!fresh) return this.#load(this.#here());
      let { steps } = await run.view({ cursor: 0 });
      if (steps.last < 0 && (await run.advance?.())) ({ steps } = await run.view({ cursor: 0 }));
      await this.#load({ cursor: steps.opening });
    });
    if (play && run === this.run) this.play();
  }

  go(cursor: number): Promise<void> {
    return this.#move(() => this.#reach(cursor));
  }

  end(): Promise<void> {
    return this.#move(() => this.#toEnd());
  }

  back(): Promise<void> {
    return this.#move((steps) => this.#load({ cursor: this.#stride(steps).back }));
  }

  forward(way?: "over" | "out"): Promise<void> {
    return this.#move(() => this.#forward(way));
  }

  /** Goes to a time. Of those that come while it is busy, only the latest counts. */
  seek(time: number): void {
    const queued = this.#sought !== undefined;
    this.#sought = Math.max(0, Math.round(time));
    if (queued) return;
    this.#move(() => {
      const where = { cursor: 0, seek: true, time: this.#sought };
      this.#sought = undefined;
      return this.#load(where);
    });
  }

  choose(choices: Choices): Promise<void> {
    this.choices = { ...this.choices, ...choices };
    return this.refresh();
  }

  /** How many rows of a list are asked for. */
  rows(list: ListName): number {
    return this.#rows[list] ?? usualRows;
  }

  lengthen(list: ListName): void {
    this.#rows[list] = this.rows(list) * 4;
    this.refresh();
  }

  zoomBy(factor: number | undefined): void {
    if (!this.view) return;
    const { timeline, overview } = this.view;
    const widest = Math.max(overview.stretch.length * 1.02, timeline.stretch.length);
    this.zoom = factor && Math.min(Math.max((this.zoom ?? timeline.stretch.length) * factor, 100), widest);
    this.refresh();
  }

  refresh(): Promise<void> {
    return this.#do(async () => (this.view && !this.flowing ? this.#load(this.#here()) : undefined));
  }

  async send(inputs: Input[]): Promise<void> {
    await this.#move(async ({ cursor, time }) => {
      await this.run?.send?.(inputs, { cursor, time });
      this.revision++;
      await this.#load({ cursor, time });
    });
    this.play();
  }

  reorder(schedule: string): Promise<void> {
    return this.#move(async () => {
      await this.run?.reorder?.(schedule);
      this.revision++;
      this.choices.selected = undefined;
      await this.#toEnd();
    });
  }

  async predict(guess?: string[]): Promise<Quiz | undefined> {
    const quiz = await this.run?.predict?.(guess);
    this.revision++;
    return quiz;
  }

  /** Goes back to before any output. */
  async rewind(): Promise<void> {
    await this.#move(({ opening }) => this.#load({ cursor: opening }));
  }

  async replay(): Promise<void> {
    await this.rewind();
    this.play();
  }

  toggle(): void {
    if (this.playing) this.pause();
    else if (this.view && this.view.steps.cursor >= this.view.steps.last) this.#playOnOrAgain();
    else this.play();
  }

  pause(): void {
    if (this.playing) this.#move(() => this.#load(this.#here()));
  }

  async play(): Promise<void> {
    if (!this.view) return;
    const spell = {};
    [this.#playing, this.#held] = [spell, false];
    await this.#during(spell, () => this.#load(this.#here()));
    while (this.#playing === spell) {
      const { steps, overview } = this.view;
      if (steps.cursor >= steps.last) {
        await this.#during(spell, async () => {
          if (!(await this.run?.advance?.())) this.#playing = undefined;
          const flowing = this.playing && this.flowing;
          await this.#load({ ...this.#here(), flowing, hurrying: flowing });
        });
      } else if (this.speed !== "guided") {
        await this.#flow(spell, steps, steps.last, overview.stretch.from + overview.stretch.length);
      } else if (this.grain !== "statement") {
        await sleep(coarseLinger);
        await this.#during(spell, () => this.#forward());
      } else {
        await sleep(steps.linger / millisecond);
        await this.#flow(spell, steps, steps.onward, steps.until);
      }
    }
  }

  async #playOnOrAgain(): Promise<void> {
    let more: boolean | undefined;
    await this.#do(async () => {
      more = await this.run?.advance?.();
    });
    await (more ? this.play() : this.replay());
  }

  /** Lets virtual time pass, up to a step. */
  async #flow(spell: object, from: Steps, cursor: number, until: number): Promise<void> {
    const { speed } = this;
    let [time, drawn] = [from.time, performance.now()];
    // A flow that only stopped for the run to get further goes on as it was.
    const began = this.flowing ? -Infinity : drawn;
    let stepped = drawn;
    while (time <= until && this.#playing === spell && this.speed === speed) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      time += Math.min(now - drawn, longestFrame) * millisecond * rates[speed];
      drawn = now;
      const arrived = time > until;
      const flowing = now - began > readingTime && (!arrived || cursor === from.last);
      const where = { cursor, flowing, hurrying: flowing && now - stepped < readingTime, ...(!arrived && { seek: true, time: Math.round(time) }) };
      const before = this.view?.steps.cursor;
      await this.#during(spell, () => this.#load(where));
      if (this.view?.steps.cursor !== before) stepped = performance.now();
    }
  }

  #during(spell: object, action: () => Promise<void>): Promise<void> {
    return this.#do(async () => (this.#playing === spell ? action() : undefined));
  }

  #here(): Where {
    return { cursor: this.view?.steps.cursor ?? 0 };
  }

  #stride({ moves, cursor }: Steps): { back: number; forward: number; found: boolean } {
    return moves.find((move) => move.id === this.grain) ?? { back: cursor, forward: cursor, found: true };
  }

  async #forward(way?: "over" | "out"): Promise<void> {
    if (!this.view) return;
    const leap = (steps: Steps) => (way ? steps[way] : this.#stride(steps));
    const steps = await this.#runOn(this.view.steps, (latest) => leap(latest).found);
    await this.#load({ cursor: leap(steps).forward });
  }

  async #reach(cursor: number): Promise<void> {
    await this.#load({ cursor });
    if (!this.view || cursor <= this.view.steps.last || !this.run?.advance) return;
    await this.#runOn(this.view.steps, ({ last }) => last >= cursor, 20 * longestSearch);
    await this.#load({ cursor });
  }

  async #toEnd(): Promise<void> {
    const cursor = 2 ** 31 - 1;
    await this.#load({ cursor });
    if (!this.view || !this.run?.advance) return;
    await this.#runOn(this.view.steps, () => false, longestSearch / 3);
    await this.#load({ cursor });
  }

  /** Runs a live program further, until the steps are far enough or it has had its time. */
  async #runOn(from: Steps, enough: (steps: Steps) => boolean, patience = longestSearch): Promise<Steps> {
    const { run } = this;
    let steps = from;
    for (const deadline = performance.now() + patience; !enough(steps) && performance.now() < deadline && (await run?.advance?.()); ) {
      if (!run || run !== this.run) throw new Superseded();
      ({ steps } = await run.view({ cursor: from.cursor }));
    }
    if (run !== this.run) throw new Superseded();
    return steps;
  }

  #move(action: (steps: Steps) => Promise<void>): Promise<void> {
    [this.#playing, this.#held] = [undefined, false];
    return this.#do(async () => {
      this.choices.frame = 0;
      if (this.view) await action(this.view.steps);
    });
  }

  /** Carries out commands one at a time, so that each starts from where the last one led. */
  #do(action: () => Promise<void>): Promise<void> {
    const { run } = this;
    this.#waiting++;
    this.#queue = this.#queue
      .then(() => (run === this.run ? action() : undefined))
      .catch((error: unknown) => {
        if (run !== this.run || error instanceof Superseded) return;
        this.#playing = undefined;
        this.#screen.fail(error);
      })
      .finally(() => this.#waiting--);
    return this.#queue;
  }

  async #load(where: Where): Promise<void> {
    const { run } = this;
    if (!run) return;
    const rows = (list: ListName): [ListName, Rows] => [list, { count: this.rows(list), follow: true }];
    const request: ViewRequest = { ...Object.fromEntries(lists.map(rows)), ...this.choices, ...where, held: this.#held, width: this.#screen.width() };
    let view = await run.view({ ...request, stretch: this.#stretch(where.time ?? this.view?.steps.time ?? 0) });
    const stretch = this.#stretch(view.steps.time);
    if (stretch && stretch.from !== view.timeline.stretch.from) view = await run.view({ ...request, stretch });
    if (run !== this.run) throw new Superseded();
    [this.view, this.flowing] = [view, where.flowing === true];
    await this.#screen.draw(run, view);
    if (!this.playing && run === this.run) this.#screen.rest(view);
  }

  /** A zoomed timeline stays where it is, until the cursor leaves it. */
  #stretch(time: number): ViewRequest["stretch"] {
    if (!this.zoom || !this.view) return undefined;
    const shown = this.view.timeline.stretch;
    if (shown.length === this.zoom && shown.from <= time && time <= shown.from + shown.length) return shown;
    return { from: Math.max(-0.01 * this.zoom, time - this.zoom / 2), length: this.zoom };
  }
}

/** Ends a command whose run is no longer the one that is shown. */
class Superseded extends Error {}

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
