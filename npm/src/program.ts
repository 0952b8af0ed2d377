import { AsyncLocalStorage } from 'node:async_hooks';
import { type Instance, Journal } from './journal.js';
import type { Answers, Reply, Request, Status, Trouble } from './protocol.js';
import { writeReport } from './report.js';
import { type Answerer, type RouteSpec, sentRequest, wireResponse, wireRoute } from './routes.js';
import { say } from './words.js';

/** Why a call on a page failed. Its message shows the steps that led there. */
export class FrameloopError extends Error {
  override name = 'FrameloopError';
}

export function paragraphs(...texts: (string | undefined)[]): string {
  return texts.flatMap((text) => (text ? [text.trimEnd()] : [])).join('\n\n');
}

/** How many pages that nobody is using may stay in the child. Others are run again if they are needed. */
const mostAtRest = 8;

/** The program whose route's function is running. */
const answering = new AsyncLocalStorage<Program>();

/** A page or a Node script under test. It takes one request at a time, and turns what goes wrong into errors that teach. */
export class Program {
  /** Those that are not closed, the least lately used first. */
  static readonly unclosed = new Set<Program>();
  /** Is told of each use of a program. */
  static onUse: (program: Program) => void = () => {};

  readonly inSearch: boolean;
  readonly allowed = new Set<string>();
  /** Whether a failure has shown the steps, since this was last cleared. */
  taught = false;
  /** The URL that a route's function is answering. */
  heldBy: string | undefined;

  readonly #journal: Journal;
  readonly #answerers: (Answerer | undefined)[] = [];
  #instance: Instance | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #search: number | undefined;
  /** What stopped a runaway or a crash, which is not worth running again. */
  #stopped: string | undefined;
  #fatal = false;
  #finishedAt: number | undefined;

  constructor(
    readonly name: string,
    config: object,
    search?: number,
  ) {
    this.#journal = new Journal(config);
    this.#search = search;
    this.inSearch = search !== undefined;
    const atRest = [...Program.unclosed].filter((program) => program.#instance && program.#queued === 0 && !program.inSearch);
    for (const program of atRest.slice(0, -mostAtRest)) void program.#release();
    Program.unclosed.add(this);
  }

  get status(): Status {
    return this.#journal.status;
  }

  /** Resolves when every call so far has ended. */
  get quiet(): Promise<unknown> {
    return this.#queue;
  }

  /** Carries out a request. It throws if that fails, or if the program has had an uncaught error or a gap on the way. */
  async do(request: Request): Promise<Reply> {
    if (answering.getStore() === this && this.heldBy) throw new FrameloopError(say.insideRoute);
    if (!Program.unclosed.delete(this)) throw new FrameloopError(say.closed);
    Program.unclosed.add(this);
    Program.onUse(this);
    const { reply, problem } = await this.#inTurn(() => this.#carryOut(request));
    if (problem) throw new FrameloopError(problem); // made here, so that its stack leads to the test
    return reply;
  }

  async get<K extends keyof Answers>(field: K, request: Request): Promise<Answers[K]> {
    return ((await this.do(request)) as Answers)[field];
  }

  async route(spec: RouteSpec): Promise<void> {
    const route = wireRoute(spec);
    this.#answerers.push(spec.answer);
    await this.do({ op: 'route', route, asks: spec.answer !== undefined });
  }

  /** Returns the steps around a cursor, or the last ones, and where the report is. */
  teach(cursor?: number): Promise<string> {
    return this.heldBy ? Promise.resolve(say.heldByRoute(this.heldBy)) : this.#inTurn(() => this.#teach(cursor));
  }

  async fail(problem: string, cursor?: number): Promise<never> {
    throw new FrameloopError(paragraphs(problem, await this.teach(cursor)));
  }

  /** Throws for what counts only when a test is over: a rejection that has yet to be reported, or a gap that might have closed. */
  async finish(): Promise<void> {
    const told = this.#queued === 0 && (this.status.idle || this.#finishedAt === this.status.events);
    if (told || this.heldBy || this.#stopped || !Program.unclosed.has(this)) return;
    this.#finishedAt = (await this.do({ op: 'finish' })).status?.events;
  }

  async close(): Promise<void> {
    if (!Program.unclosed.has(this)) return;
    const last = this.finish();
    Program.unclosed.delete(this);
    try {
      await last;
    } finally {
      await (this.heldBy ? this.#release() : this.#inTurn(() => this.#release()));
    }
  }

  /** Closes it with no verdict. */
  async abandon(): Promise<void> {
    Program.unclosed.delete(this);
    await this.#release();
  }

  async #release(): Promise<void> {
    const instance = this.#instance;
    this.#instance = undefined;
    await instance?.send({ op: 'close' });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.#queued++;
    const result = this.#queue.then(work);
    const leave = () => this.#queued--;
    this.#queue = result.then(leave, leave);
    return result;
  }

  async #carryOut(request: Request): Promise<{ reply: Reply; problem?: string }> {
    let reply = await this.#send(request);
    const thrown: unknown[] = [];
    while (reply.asked) {
      const { route, request: asked } = reply.asked;
      try {
        this.heldBy = asked.url;
        const response = await answering.run(this, () => this.#answerers[route]?.(sentRequest(asked)));
        if (response === undefined && asked.method !== 'MESSAGE') throw new FrameloopError(say.unanswered(asked.url));
        const wire = await wireResponse(response ?? {});
        this.heldBy = undefined;
        reply = await this.#send({ op: 'answer', route: wire });
        if (!reply.status && !this.#fatal) throw new TypeError(reply.error?.text);
      } catch (error) {
        this.heldBy = undefined;
        thrown.push(error);
        reply = await this.#send({ op: 'answer', route: { fail: true } });
      }
    }
    if (thrown.length > 0) throw thrown[0];
    return { reply, problem: await this.#problemIn(reply) };
  }

  async #problemIn({ error, troubles = [], status }: Reply): Promise<string | undefined> {
    const tell = ({ gap, text }: Trouble) => (gap ? say.notWhole(text, gap) : say.uncaught(text));
    const failing = troubles.filter(({ gap, text }) => !this.allowed.has(gap ?? 'uncaught-error') && text !== error?.text);
    if (!error && failing.length === 0) return undefined;
    const problem = paragraphs(...failing.slice(0, 5).map(tell), error?.text);
    return paragraphs(problem, / --[a-z]|\(--/.test(problem) ? say.flags : '', status?.now ? await this.#teach(failing[0]?.cursor) : '');
  }

  /** Sends a request, to a new instance if the last is gone. */
  async #send(request: Request): Promise<Reply> {
    for (;;) {
      if (this.#fatal) return { id: 0, error: { text: this.#stopped ?? '' } };
      try {
        if (!this.#instance?.child.alive) this.#instance = await this.#journal.replay({ search: this.#takeSearch() });
      } catch (error) {
        [this.#fatal, this.#stopped] = [true, (error as Error).message];
        continue;
      }
      const reply = await this.#instance.send(request);
      if (!reply) continue;
      if (reply.error?.fatal || reply.error?.limit) [this.#fatal, this.#stopped] = [reply.error.fatal === true, reply.error.text];
      this.#journal.add(request, reply);
      return reply;
    }
  }

  /** Only the first instance reports to the search. */
  #takeSearch(): number | undefined {
    const search = this.#search;
    this.#search = undefined;
    return search;
  }

  async #teach(cursor?: number): Promise<string> {
    this.taught = true;
    const { text } = await this.#send({ op: 'query', what: 'steps', cursor });
    if (!Program.unclosed.has(this)) await this.#release(); // it was brought back only for this
    return paragraphs(text, this.#stopped ? '' : await writeReport(this.#journal, this.name));
  }
}
