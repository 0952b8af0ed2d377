import { Child } from './child.js';
import { configure, type OpenOptions, refuseOthers, type Source } from './options.js';
import { load, type Page } from './page.js';
import { FrameloopError, Program, paragraphs } from './program.js';
import type { Order, Request } from './protocol.js';
import { reword } from './runner.js';
import { say } from './words.js';

export interface OrderOptions {
  /** What may vary. The default is all four. */
  vary?: ('io' | 'timers' | 'frames' | 'tasks')[];
  /** How many milliseconds late a timer, a frame or input may be. The default is 10. A response may come at any later time. */
  slack?: number;
  /** How many runs to make before giving up. The default is 10,000. */
  maxRuns?: number;
  /** How many million steps the runs may take in all. The default is 200. */
  maxWork?: number;
  /** Runs only this order, as a failure named it. */
  schedule?: string;
}

export interface Orders {
  runs: number;
  /** What the search took for granted. */
  assumptions: string[];
}

export type OrderTest = (context: { open: (source: Source, options?: OpenOptions) => Promise<Page>; schedule: string }) => unknown;

/**
 * Runs a test once for each order that a real engine could run its page in, the likeliest first. It rejects at the first
 * that fails, and also if the bounds cut the search short. The test opens one page, with the `open` that it is given.
 */
export async function allOrders(test: OrderTest, options: OrderOptions = {}): Promise<Orders> {
  const { schedule, vary, slack, maxRuns, maxWork, ...others } = options;
  refuseOthers('allOrders', others);
  if (typeof test !== 'function') throw new TypeError('allOrders takes the test first, and then any options');
  if (schedule) {
    const failure = await run(test, schedule);
    if (failure) throw reword(failure.error, (message) => paragraphs(message, failure.lesson));
    return { runs: 1, assumptions: [] };
  }
  for (let tries = 0; tries < mostTries; tries++) {
    const orders = await walk(test, { vary, slack, maxRuns, maxWork });
    if (orders) return orders;
  }
  throw new FrameloopError(say.keptCrashing);
}

/** A search is lost when some page crashes the child, and then begins again. */
const mostTries = 10;

/** Returns nothing if the search is lost. */
async function walk(test: OrderTest, bounds: OrderOptions): Promise<Orders | undefined> {
  const child = Child.get();
  const search = child.nextId;
  try {
    let order = await step(child, { op: 'orders', search: bounds });
    let runs = 0;
    while (order?.next) {
      const { next } = order;
      const failure = await run(test, next, child.alive ? search : undefined);
      runs++;
      order = await step(child, { op: 'orders', program: search });
      if (failure) throw reword(failure.error, (message) => paragraphs(`${say.orderFailed(runs, order?.why ?? next)}\n${say.replay(next)}`, message, failure.lesson));
    }
    if (!order) return undefined;
    if (order.bound === 'crowd') throw new FrameloopError(say.crowded(runs));
    if (order.bound) throw new FrameloopError(say.cutShort(runs, order.bound === 'max-runs' ? 'maxRuns' : 'maxWork'));
    return { runs, assumptions: order.assumptions ?? [] };
  } finally {
    await child.send({ op: 'close', program: search });
  }
}

async function step(child: Child, request: Request): Promise<Order | undefined> {
  const reply = await child.send(request);
  if (reply?.error) throw new FrameloopError(reply.error.text);
  return reply?.order;
}

/** Runs the test in one order, and returns how it failed, if it did. */
async function run(test: OrderTest, schedule: string, search?: number): Promise<{ error: unknown; lesson?: string } | undefined> {
  const child = Child.get();
  const opened: Program[] = [];
  const open = async (source: Source, given?: OpenOptions) => {
    const { name, config, options } = configure(source, given);
    if (opened.length > 0 || options.schedule) throw new FrameloopError(say.onePage);
    const program = new Program(name, { ...config, schedule }, child.alive ? search : undefined);
    opened.push(program);
    return await load(program, options);
  };
  try {
    await test({ open, schedule });
    if (!opened[0]) throw new FrameloopError(say.onePage);
    await opened[0].close();
    return undefined;
  } catch (error) {
    const [program] = opened;
    const lesson = program && !program.taught ? paragraphs(say.lastSteps(program.name), await program.teach()) : undefined;
    await program?.abandon();
    return { error, lesson };
  }
}
