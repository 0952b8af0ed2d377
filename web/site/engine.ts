// A session in a Web Worker. The worker is started at the first request, and again after it has been ended.
import type { Message } from "../viewer/models.ts";
import type { Downloads } from "./downloads.ts";
import type { FromWorker, Reply, Request, ToWorker } from "./protocol.ts";
import { message, Problem } from "./words.ts";

/** In milliseconds. */
const soon = 700;

/** What a request gets if its worker ends first. */
export class Ended extends Problem {
  /** How many events the program in hand had soon reached, so that running it again as far is quick. It may be 0. */
  constructor(
    said: Message,
    readonly events: number,
  ) {
    super(said);
  }
}

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

export class Engine {
  /** Counts the workers that have ended. A program is open only in the one that opened it. */
  generation = 0;
  /** Whether any worker has answered, so that the next request needs no download. */
  started = false;
  /** Called when the worker takes up work, and when it has none left. */
  onBusy = (_busy: boolean): void => {};

  #worker?: Worker;
  #lastId = 0;
  #events = 0;
  #firstEventAt = 0;
  #hasAnswered = false;
  readonly #waiters = new Map<number, Waiter>();

  constructor(readonly downloads: Downloads) {}

  /** Whether a worker that has started is at work. */
  get busy(): boolean {
    return this.#hasAnswered && this.#waiters.size > 0;
  }

  /** A limit that stops the program is part of the reply. Any other failure is thrown. */
  ask(request: Request): Promise<Reply> {
    const id = ++this.#lastId;
    this.#post({ request: JSON.stringify({ version: 1, id, ...request }) });
    return new Promise((resolve, reject) => {
      this.#waiters.set(id, { resolve, reject });
      this.onBusy(this.busy);
    });
  }

  /** Ends the worker, whatever it is doing. Nothing else can stop WebAssembly. */
  end(why: Message): void {
    this.#fail(new Ended(why, this.#events));
  }

  /** Ends the worker unless it finishes what it has in hand soon. */
  async free(why: Message, patience = 400): Promise<void> {
    const [last, generation] = [this.#lastId, this.generation];
    const stuck = () => this.busy && this.generation === generation && this.#waiters.has(last);
    for (let waited = 0; stuck() && waited < patience; waited += 10) await new Promise((resolve) => setTimeout(resolve, 10));
    if (stuck()) this.end(why);
  }

  #fail(error: Error): void {
    this.#worker?.terminate();
    [this.#worker, this.#hasAnswered, this.#events] = [undefined, false, 0];
    this.generation++;
    for (const { reject } of this.#waiters.values()) reject(error);
    this.#waiters.clear();
    this.onBusy(false);
  }

  #post(data: ToWorker): void {
    if (!this.#worker) {
      const worker = new Worker(this.downloads.manifest.assets["worker.js"].path);
      worker.onmessage = (event: MessageEvent<FromWorker>) => worker === this.#worker && this.#receive(event.data);
      worker.onerror = (event) => this.#fail(new Problem(message("site.problem.download", { name: "worker.js", cause: event.message ?? event.type })));
      this.#worker = worker;
    }
    this.#worker.postMessage(data);
  }

  #receive(data: FromWorker): void {
    if ("events" in data) this.#count(data.events);
    else if ("reply" in data) this.#answer({ ...JSON.parse(data.reply), pixels: data.pixels });
    else if ("needs" in data) void this.#supply(data.needs);
    else this.end(message("stop.fixed", { cause: causeOf(data.died, data.detail) }));
  }

  #count(events: number): void {
    if (this.#events === 0) this.#firstEventAt = performance.now();
    if (performance.now() - this.#firstEventAt < soon) this.#events = events;
  }

  #answer(reply: Reply): void {
    if (reply.more) return;
    const waiter = this.#waiters.get(reply.id);
    this.#waiters.delete(reply.id);
    [this.started, this.#hasAnswered, this.#events] = [true, true, 0];
    if (reply.error && !(reply.error.limit && reply.status)) waiter?.reject(new Error(reply.error.text));
    else waiter?.resolve(reply);
    this.onBusy(this.busy);
  }

  async #supply(name: string): Promise<void> {
    const worker = this.#worker;
    try {
      const part = await this.downloads.part(name);
      if (worker === this.#worker) this.#post({ name, part });
    } catch (error) {
      if (worker === this.#worker) this.#fail(error as Error);
    }
  }
}

function causeOf(death: "recursion" | "memory" | "fault", detail: string): Message {
  if (death === "recursion") return message("guard.native-recursion");
  return death === "memory" ? message("guard.over-memory", { megabytes: detail }) : message("guard.fault", { line: detail });
}
