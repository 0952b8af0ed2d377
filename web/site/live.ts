// A run that the engine makes as the viewer asks for it.
import type { Message, Quiz, View, ViewRequest } from "../viewer/models.ts";
import type { Input, Moment, Run } from "../viewer/run.ts";
import { Ended, type Engine } from "./engine.ts";
import type { Work } from "./link.ts";
import type { Language, Reading } from "./manifest.ts";
import type { Config, Races, Reply, Status, TimedInput } from "./protocol.ts";
import { message } from "./words.ts";

// Virtual times are in milliseconds here, and in nanoseconds in a view.
const nanoseconds = 1e6;
const forever = 1e9;
/** A short program is run whole at once. A long one then goes on a stride at a time. */
const opening = { until: 60_000, events: 1500 };
const stride = { time: 100, events: 3000 };
/** Up to so many events, a replay is too quick to notice. Past that, input may land up to a stride after the cursor. */
const quickReplay = 5000;
// Real times, in milliseconds: of a gesture such as a double click, and the most that is spent to get a history back after Stop.
const gesture = 500;
const longestRecovery = 2000;

export interface Surroundings {
  engine: Engine;
  /** For searches and quizzes, which would hold up stepping. */
  aside: Engine;
  viewport: { width: number; height: number };
  language(): Language;
  /** Called when the input or the order has changed, and when a search has found something to show. */
  onChange(run: LiveRun): void;
}

/** A recording. It is whole if it goes to the program's end. */
export interface Preview {
  run: Run;
  whole: boolean;
}

export class LiveRun implements Run {
  closed = false;
  /** A recording of the same run, which stands in until the engine has caught up. */
  #preview: Preview | undefined;
  #previewed = 0;
  #program = { id: 0, generation: -1 };
  #status: Status = { now: 0, reached: 0, events: 0, idle: false };
  #halted: Message | undefined;
  /** A worker has ended under this run. If the next does too, even the replay went too far. */
  #recovering = false;
  #limited = false;
  #races: Races | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #lastInputAt = -gesture;
  #searchTimer = 0;
  /** The real time that running has taken, and how many events there were while that was still little. */
  #cost = { spent: 0, cheapEvents: 0 };

  constructor(
    public work: Work,
    public reading: Reading,
    readonly around: Surroundings,
    preview?: Preview,
  ) {
    this.#preview = preview;
  }

  get config(): Config {
    const { source, actions, inputs, schedule } = this.work;
    return { file: this.reading.file, host: this.reading.host, source, files: {}, ...this.around.viewport, actions, inputs, schedule };
  }

  /** Whether nothing more will happen by itself. */
  get over(): boolean {
    return this.#preview ? this.#preview.whole : this.#ended;
  }

  get #ended(): boolean {
    return this.#status.idle || this.#limited || this.#halted !== undefined;
  }

  async view(request: ViewRequest): Promise<View> {
    if (this.#preview) {
      const view = await this.#preview.run.view(request);
      this.#previewed = view.steps.last + 1;
      return view;
    }
    const show = { ...request, hasPage: this.reading.page };
    return (await this.#use((program) => this.#engine.ask({ op: "view", program, show, lang: this.around.language() }))).view;
  }

  async source(file: string): Promise<string> {
    if (this.#preview) return this.#preview.run.source(file);
    return (await this.#use((program) => this.#engine.ask({ op: "source", program, file }))).text;
  }

  async picture(view: View): Promise<ImageBitmap | undefined> {
    if (this.#preview) return this.#preview.run.picture(view);
    const { pixels, width } = await this.#use((program) => this.#engine.ask({ op: "paint", program, cursor: view.steps.cursor }));
    return width ? createImageBitmap(new ImageData(pixels, width)) : undefined;
  }

  async advance(): Promise<boolean> {
    if (this.#preview?.whole) return false;
    const before = this.#preview ? this.#previewed : this.#status.events;
    const hadEnded = this.#ended;
    await this.#use(async (program) => {
      const { reached, events } = this.#status;
      if (!this.#ended) await this.#permit(program, reached + stride.time, events + stride.events);
      if (!this.#ended && this.#status.events === events) await this.#permit(program, forever, events + 1); // all is quiet, so skip to what comes next
    });
    this.#preview = undefined;
    return this.#status.events > before || this.#ended !== hadEnded;
  }

  /** Takes the recording's place, once there is nothing that it shows and the engine cannot. */
  async catchUp(): Promise<void> {
    await this.#use(async () => {});
    await this.#search();
    this.#changed(false);
  }

  async send(inputs: Input[], at: Moment): Promise<void> {
    const time = (at.time + 1) / nanoseconds;
    const inGesture = performance.now() - this.#lastInputAt < gesture;
    await this.#use(async (open) => {
      const { events, reached } = this.#status;
      const past = at.cursor < events - 1 && !inGesture && (at.cursor < quickReplay || reached > time + 2 * stride.time);
      const kept = this.work.inputs?.filter((input) => input.time < time);
      const program = past || this.#halted || this.#limited ? await this.#become({ inputs: kept }, at.cursor + 1) : open;
      await this.#permit(program, 0, 0); // or the input would run under the last permit, and not be taken if that run were stopped
      const { accepted } = this.#note(await this.#engine.ask({ op: "input", program, inputs: inputs.map((input) => ({ ...input, time })) }));
      const timed = inputs.map((input, i): TimedInput => ({ ...input, time: accepted[i] }));
      this.work = { ...this.work, inputs: [...(this.work.inputs ?? []), ...timed] };
    }, false);
    this.#lastInputAt = performance.now();
    this.#changed();
  }

  async predict(guess?: string[]): Promise<Quiz> {
    const actions = this.work.actions ?? this.reading.lesson?.do;
    const inputs = actions ? undefined : this.work.inputs;
    const config = { ...this.config, actions, inputs };
    const { quiz } = await this.around.aside.ask({ op: "predict", config, statements: true, guess, lang: this.around.language() });
    if (quiz.verdict) await this.#change({ actions, inputs, schedule: quiz.verdict.schedule ?? this.work.schedule });
    return quiz;
  }

  reorder(schedule: string): Promise<void> {
    return this.#change({ schedule: schedule || undefined });
  }

  /** Ends the program where it is, even inside a built-in function. What it has done can still be stepped through. */
  async stop(): Promise<void> {
    const why = message("stop.button");
    const again = this.#halted !== undefined;
    if (this.over && !this.#engine.busy) return;
    this.#halted ??= why;
    await this.#engine.free(why, again ? 0 : undefined);
    await this.#use((program) => this.#engine.ask({ op: "halt", program, why: this.#halted ?? why }));
  }

  /** Runs to the end, and returns what was printed and how long it all took. There is none if the program has no end. */
  async outcome(): Promise<{ lines: string[]; time: number } | undefined> {
    return this.#use(async (program) => {
      if (!this.#ended) await this.#permit(program, Math.max(this.#status.reached, opening.until), this.#status.events + 10 * stride.events);
      if (!this.#status.idle || this.#limited || this.#halted) return undefined;
      const printed = await Promise.all((["console", "errors"] as const).map((what) => this.#engine.ask({ op: "query", program, what })));
      const lines = printed.flatMap((reply) => reply.lines).sort((a, b) => a.cursor - b.cursor);
      return { lines: lines.map((line) => line.text), time: this.#status.now };
    });
  }

  /** Frees the engine for another run. */
  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.#searchTimer);
    this.#closeProgram();
    await this.#engine.free(message("stop.closed"));
  }

  /** Looks for other orders, once the run has stayed the same for a moment. */
  searchSoon(): void {
    clearTimeout(this.#searchTimer);
    this.#searchTimer = window.setTimeout(() => void this.#search(), 500);
  }

  get #engine(): Engine {
    return this.around.engine;
  }

  /** Gives an action the open program, when earlier ones are done. If the worker ends, it tries again in the next. */
  #use<T>(action: (program: number) => Promise<T>, retry = true): Promise<T> {
    const attempt = async (): Promise<T> => {
      try {
        return await action(await this.#opened());
      } catch (error) {
        if (!(error instanceof Ended) || this.closed) throw error;
        const wasRecovering = this.#recovering;
        if (wasRecovering && this.#status.events <= 1) throw error;
        const known = this.#cost.spent < longestRecovery ? Math.max(this.#status.events, error.events, 1) : this.#cost.cheapEvents;
        this.#status = { ...this.#status, events: wasRecovering ? Math.ceil(this.#status.events / 4) : known };
        [this.#halted, this.#recovering] = [this.#halted ?? error.said, true];
        if (!retry) throw error;
        return attempt();
      }
    };
    const result = this.#turn.then(attempt);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #opened(): Promise<number> {
    if (this.closed) throw new Ended(message("stop.closed"), 0);
    const { id, generation } = this.#program;
    return generation === this.#engine.generation ? id : this.#open(this.#status.events || this.#previewed);
  }

  /** Opens the program, and runs it for a count of events, or else for its opening. */
  async #open(events: number): Promise<number> {
    const { id } = await this.#engine.ask({ op: "open", config: this.config, statements: true, lang: this.around.language() });
    [this.#program, this.#limited, this.#cost] = [{ id, generation: this.#engine.generation }, false, { spent: 0, cheapEvents: 1 }];
    try {
      if (this.closed) throw new Ended(message("stop.closed"), 0);
      await this.#permit(id, events ? forever : opening.until, events || opening.events);
    } catch (error) {
      this.#closeProgram();
      throw error;
    }
    if (this.#halted) await this.#engine.ask({ op: "halt", program: id, why: this.#halted });
    if (this.#races) await this.#engine.ask({ op: "learn", program: id, races: this.#races });
    return id;
  }

  #closeProgram(): void {
    const { id, generation } = this.#program;
    this.#program = { id: 0, generation: -1 };
    if (generation !== this.#engine.generation) return;
    // A runaway has filled the worker's memory, or is held just before the statement that nothing could stop.
    if (this.#recovering) this.#engine.end(message("stop.closed"));
    else this.#engine.ask({ op: "close", program: id }).catch(() => {}); // it has gone either way
  }

  async #permit(program: number, until: number, events: number): Promise<void> {
    const began = performance.now();
    this.#note(await this.#engine.ask({ op: "advance", program, permit: { until, events } }));
    this.#cost.spent += performance.now() - began;
    if (this.#cost.spent < longestRecovery) this.#cost.cheapEvents = Math.max(this.#status.events, 1);
  }

  #note(reply: Reply): Reply {
    [this.#status, this.#limited] = [reply.status, this.#limited || reply.error !== undefined];
    return reply;
  }

  #become(change: Partial<Work>, events: number): Promise<number> {
    this.#closeProgram();
    [this.work, this.#halted, this.#recovering, this.#races] = [{ ...this.work, ...change }, undefined, false, undefined];
    this.#status = { ...this.#status, events: 0 };
    return this.#open(events);
  }

  async #change(change: Partial<Work>): Promise<void> {
    await this.#use(() => this.#become(change, 0), false);
    if ("schedule" in change) await Promise.race([this.#search(), new Promise((resolve) => setTimeout(resolve, 1000))]); // so that the list of orders stays
    this.#changed(this.#races === undefined);
  }

  #changed(search = true): void {
    this.#preview = undefined;
    if (search) {
      this.#races = undefined;
      this.searchSoon();
    }
    this.around.onChange(this);
  }

  async #search(): Promise<void> {
    const { work, around } = this;
    if (this.#halted || this.#limited) return;
    try {
      await around.aside.free(message("stop.closed"), 3000);
      if (work !== this.work || this.closed) return;
      const { races } = await around.aside.ask({ op: "races", config: this.config });
      await this.#use(async (program) => {
        if (work !== this.work) return;
        this.#races = races;
        await this.#engine.ask({ op: "learn", program, races });
      });
      around.onChange(this);
    } catch {
      // Nobody asked for the search, and without it the viewer claims nothing about other orders.
    }
  }
}
