// What ties pages to a test runner: a test that fails shows its pages' last steps, and a file's child ends with the file.
import { Child } from './child.js';
import { FrameloopError, Program, paragraphs } from './program.js';
import { say } from './words.js';

/** The programs that have been used since a test began, while no other was running. */
const used = new Set<Program>();
let running = 0;
let overlapped = false;

/** The matchers that are under way, each of which gives why it failed. Any at a test's end were not awaited. */
export const checks = new Set<Promise<string | undefined>>();

/** Changes what an error says, and keeps its class and its place, which runners show. */
export function reword(error: unknown, change: (message: string) => string): unknown {
  const { message, stack } = Object(error) as Partial<Error>;
  if (typeof message !== 'string') return new Error(change(String(error)), { cause: error });
  const changed = change(message);
  const frames = /(\n\s+at .*)*$/.exec(stack ?? '')?.[0] ?? '';
  for (const [key, value] of Object.entries({ message: changed, stack: `${(error as Error).name}: ${changed}${frames}` })) {
    Reflect.defineProperty(error as Error, key, { value, writable: true, configurable: true });
  }
  if (Reflect.get(error as Error, 'generatedMessage')) Reflect.set(error as Error, 'generatedMessage', false); // or Jest writes its own
  return error;
}

export function beforeTest(): void {
  overlapped = ++running > 1;
  used.clear();
  Program.onUse = (program) => {
    program.taught = false;
    if (!program.inSearch) used.add(program);
  };
}

/** Waits for what a test has left under way, and throws if that fails a test that had passed. */
async function endWork(programs: Program[], failed: boolean): Promise<void> {
  const [unawaited] = await Promise.all([Promise.allSettled(checks), ...programs.map(({ quiet }) => quiet)]);
  if (failed) return;
  for (const check of unawaited) if (check.status === 'fulfilled' && check.value) throw new FrameloopError(paragraphs(say.unawaited, check.value));
  for (const program of programs) await program.finish();
}

/** Returns what to add to the failure of a test. When tests overlap there is no telling whose a page is. */
export async function afterTest(failed: () => boolean): Promise<string> {
  const programs = overlapped ? [] : [...used];
  running = Math.max(running - 1, 0);
  if (!overlapped && !programs.some(({ heldBy }) => heldBy)) await endWork(programs, failed());
  const lessons: string[] = [];
  for (const program of failed() ? programs.filter(({ taught }) => !taught).slice(-2) : []) {
    lessons.push(paragraphs(program.heldBy ? '' : say.lastSteps(program.name), await program.teach()));
  }
  return paragraphs(...lessons);
}

export async function afterFile(): Promise<void> {
  const closings = await Promise.allSettled([...Program.unclosed].map((program) => program.close()));
  await Child.end();
  for (const closing of closings) if (closing.status === 'rejected') throw closing.reason;
}

interface Hooks<Context> {
  beforeEach(hook: () => void): void;
  afterEach(hook: (context: Context) => Promise<void>): void;
  afterAll(hook: () => Promise<void>): void;
}

export function joinVitest(vitest: Hooks<{ task: { result?: { errors?: unknown[] } } }>): void {
  vitest.beforeEach(beforeTest);
  vitest.afterEach(async ({ task }) => {
    const lesson = await afterTest(() => task.result?.errors?.[0] !== undefined);
    if (lesson) reword(task.result?.errors?.[0], (message) => paragraphs(message, lesson));
  });
  vitest.afterAll(afterFile);
}

interface JestState {
  hasStarted?: boolean;
  currentlyRunningTest?: { errors?: unknown[] } | null;
}

/** Jest tells its hooks nothing of a test, so this reads its runner's state, and does nothing if that is not there. */
export function joinJest(): boolean {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'JEST_STATE_SYMBOL');
  const state: JestState | undefined = key && Reflect.get(globalThis, key);
  const jest = globalThis as Partial<Hooks<never>>;
  if (!state || state.hasStarted) return false;
  jest.beforeEach?.(beforeTest);
  jest.afterEach?.(async () => {
    const error = () => state.currentlyRunningTest?.errors?.flat().find((thrown) => typeof thrown === 'object');
    const lesson = await afterTest(() => error() !== undefined);
    if (lesson) state.currentlyRunningTest?.errors?.push(Object.assign(new Error(lesson), { stack: lesson }));
  });
  jest.afterAll?.(afterFile);
  return true;
}

/** Loading node:test would make a plain script print a test report, so it is joined only if it is loaded already. */
export function joinNodeTest(): boolean {
  const loaded: string[] | undefined = Reflect.get(process, 'moduleLoadList');
  if (!loaded?.includes('NativeModule test') || '__vitest_worker__' in globalThis) return false;
  const { after, afterEach, beforeEach }: typeof import('node:test') = require('node:test');
  beforeEach(beforeTest);
  afterEach(async (context) => {
    const error = (): Error | undefined => Reflect.get(context, 'error') ?? undefined;
    const lesson = await afterTest(() => error() !== undefined);
    if (lesson) reword(error()?.cause ?? error(), (message) => paragraphs(message, lesson));
  });
  after(afterFile);
  return true;
}

/** With no runner, pages that were left open are judged when nothing else is left to do. */
export function joinProcess(): void {
  process.once('beforeExit', afterFile);
}
