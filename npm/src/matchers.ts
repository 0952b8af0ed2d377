import { inspect, isDeepStrictEqual, types } from 'node:util';
import type { Text } from './finder.js';
import { Locator } from './locator.js';
import { refuseOthers } from './options.js';
import { Page } from './page.js';
import { FrameloopError, paragraphs } from './program.js';
import { checks } from './runner.js';
import type { ElementFacts, Span, WaitOptions } from './types.js';
import { waitUntil } from './waiting.js';
import { say } from './words.js';

/** About the frames so far, or those of a span. No time passes. Await each. */
export interface PageMatchers {
  /** The screen showed a text, among any other, for at least one frame. */
  toHavePainted(text: Text, span?: Span): Promise<void>;
  /** The screen missed a frame. */
  toHaveDroppedFrames(span?: Span): Promise<void>;
  /** A task ran for more than 50 ms. */
  toHaveLongTasks(span?: Span): Promise<void>;
  /** A frame moved something that the one before had shown, other than by scrolling or a transform. */
  toHaveLayoutShifts(span?: Span): Promise<void>;
}

/** As in Playwright, but the time that they wait is virtual. Await each. */
export interface LocatorMatchers {
  toHaveText(text: Text | Text[], options?: WaitOptions): Promise<void>;
  toContainText(text: Text, options?: WaitOptions): Promise<void>;
  toHaveValue(value: Text, options?: WaitOptions): Promise<void>;
  toHaveAttribute(name: string, value?: Text, options?: WaitOptions): Promise<void>;
  toHaveCount(count: number, options?: WaitOptions): Promise<void>;
  toBeVisible(options?: WaitOptions): Promise<void>;
  toBeHidden(options?: WaitOptions): Promise<void>;
  toBeChecked(options?: WaitOptions): Promise<void>;
  toBeDisabled(options?: WaitOptions): Promise<void>;
  toBeEnabled(options?: WaitOptions): Promise<void>;
  toBeFocused(options?: WaitOptions): Promise<void>;
}

export interface Matchers extends PageMatchers, LocatorMatchers {}

/** A check returns why it failed, or nothing. */
type Check = (subject: unknown, negated: boolean) => Promise<string | undefined>;

function inFrames(topic: string, { from, to, ...others }: Span = {}, text?: Text): Check {
  return async (page, negated) => {
    if (!(page instanceof Page)) throw new TypeError(`This matcher takes a page, and not ${inspect(page, { depth: 0 })}`);
    refuseOthers('A span', others);
    if ([from, to].some((mark) => mark !== undefined && typeof mark.step !== 'number')) throw new TypeError('A span takes marks, from page.mark() or await page.nextFrame()');
    const question = { topic, from: from?.step ?? -1, to: (to ?? page.mark()).step, text: text && String(text), pattern: types.isRegExp(text) };
    const evidence = await page.program.get('evidence', { op: 'seek', question });
    return evidence.found === negated ? paragraphs(evidence.text, await page.program.teach(evidence.cursor)) : undefined;
  };
}

function locatorOf(subject: unknown): Locator {
  if (subject instanceof Locator) return subject;
  throw new TypeError(`This matcher takes a locator, such as page.locator('#id'), and not ${inspect(subject, { depth: 0 })}`);
}

async function mismatch(locator: Locator, negated: boolean, expected: unknown, received: unknown, gaveUp: string): Promise<string> {
  return paragraphs(`${locator}\n${say.received((negated ? 'not ' : '') + inspect(expected), inspect(received))}`, gaveUp, await locator.program.teach());
}

/** An element that is missing fails the check either way, unless there is a value to take it for. */
function ofOne<T>(read: (element: ElementFacts) => T, expected: unknown, fits: (value: T) => boolean, options?: WaitOptions, missing?: T): Check {
  return async (subject, negated) => {
    const locator = locatorOf(subject);
    const holds = (element?: ElementFacts) => (element ? fits(read(element)) !== negated : missing !== undefined && fits(missing) !== negated);
    const { value, gaveUp } = await locator.waitForOne(holds, options);
    if (gaveUp && !value) return paragraphs(await locator.missing(), gaveUp, await locator.program.teach());
    return gaveUp && value && (await mismatch(locator, negated, expected, read(value), gaveUp));
  };
}

function ofAll<T>(read: (elements: ElementFacts[]) => T, expected: unknown, fits: (value: T) => boolean, options?: WaitOptions): Check {
  return async (subject, negated) => {
    const locator = locatorOf(subject);
    const { value, gaveUp } = await waitUntil(locator.program, async () => read(await locator.elements()), (now) => fits(now) !== negated, options);
    return gaveUp && (await mismatch(locator, negated, expected, value, gaveUp));
  };
}

function inState(name: 'visible' | 'checked' | 'disabled' | 'focused', wanted: boolean, options?: WaitOptions): Check {
  const expected = { [name]: wanted };
  const missing = name === 'visible' ? { visible: false } : undefined;
  return ofOne((element) => ({ [name]: element[name] }), expected, (state) => isDeepStrictEqual(state, expected), options, missing);
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();
const textOf = ({ text }: ElementFacts) => oneLine(text);
const tidy = (text: Text) => (typeof text === 'string' ? oneLine(text) : text);
const is = (wanted: Text) => (text?: string | null) => typeof text === 'string' && (types.isRegExp(wanted) ? text.search(wanted) >= 0 : text === wanted);

const all: { [Name in keyof Matchers]: (...args: Parameters<Matchers[Name]>) => Check } = {
  toHavePainted(text, span) {
    if (!types.isRegExp(text) && (typeof text !== 'string' || !text.trim())) throw new TypeError('toHavePainted takes a text or a regular expression');
    return inFrames('painted-text', span, text);
  },
  toHaveDroppedFrames: (span) => inFrames('dropped-frame', span),
  toHaveLongTasks: (span) => inFrames('long-task', span),
  toHaveLayoutShifts: (span) => inFrames('layout-shift', span),

  toHaveText(text, options) {
    if (!Array.isArray(text)) return ofOne(textOf, text, is(tidy(text)), options);
    return ofAll((elements) => elements.map(textOf), text, (texts) => texts.length === text.length && text.every((one, i) => is(tidy(one))(texts[i])), options);
  },
  toContainText: (text, options) => ofOne(textOf, text, typeof text === 'string' ? (whole) => whole.includes(oneLine(text)) : is(text), options),
  toHaveValue: (value, options) => ofOne((element) => element.value, value, is(value), options),
  toHaveAttribute: (name, value = /(?:)/, options = {}) => ofOne(({ attributes }) => attributes[name], value, is(value), options),
  toHaveCount: (count, options) => ofAll(({ length }) => length, count, (length) => length === count, options),
  toBeVisible: (options) => inState('visible', true, options),
  toBeHidden: (options) => inState('visible', false, options),
  toBeChecked: (options) => inState('checked', true, options),
  toBeDisabled: (options) => inState('disabled', true, options),
  toBeEnabled: (options) => inState('disabled', false, options),
  toBeFocused: (options) => inState('focused', true, options),
};

async function check(name: keyof Matchers, subject: unknown, negated: boolean, args: unknown[]): Promise<string | undefined> {
  const checking = (all[name] as (...args: unknown[]) => Check)(...args)(subject, negated);
  checks.add(checking);
  try {
    return await checking;
  } finally {
    checks.delete(checking);
  }
}

function eachMatcher<T>(make: (name: keyof Matchers) => T): Record<keyof Matchers, T> {
  const names = Object.keys(all) as (keyof Matchers)[];
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<keyof Matchers, T>;
}

/** For `expect.extend`. Importing `frameloop/vitest` or `frameloop/jest` does that, and adds the types. */
export const matchers = eachMatcher(
  (name) =>
    async function (this: { isNot?: boolean }, subject: unknown, ...args: unknown[]): Promise<{ pass: boolean; message: () => string }> {
      const negated = this.isNot === true;
      const failure = await check(name, subject, negated, args);
      return { pass: (failure === undefined) !== negated, message: () => failure ?? '' };
    },
);

/** The matchers by themselves, for node:test or any other runner. */
export function expect(page: Page): PageMatchers & { not: PageMatchers };
export function expect(locator: Locator): LocatorMatchers & { not: LocatorMatchers };
export function expect(subject: Page | Locator): Matchers & { not: Matchers } {
  if (!(subject instanceof Page || subject instanceof Locator)) throw new TypeError("frameloop's expect takes a page or a locator. For other values use your runner's own.");
  const side = (negated: boolean) =>
    eachMatcher((name) => async (...args: unknown[]) => {
      const failure = await check(name, subject, negated, args);
      if (failure !== undefined) throw new FrameloopError(failure);
    });
  return { ...side(false), not: side(true) };
}
