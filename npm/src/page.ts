import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as actions from './actions.js';
import { Finder } from './finder.js';
import { Locator, type StateOptions } from './locator.js';
import { configure, type OpenOptions, refuseOthers, type Source } from './options.js';
import { Program } from './program.js';
import type { Answers } from './protocol.js';
import { answererOf, type RouteHandler, type RouteOptions, type RouteResponse, sentRequest } from './routes.js';
import type { Box, Finding, Mark, SentRequest, ServerResponse, Stats, WaitOptions } from './types.js';
import { decode, encode, scriptOf } from './values.js';
import { waitUntil } from './waiting.js';
import { say } from './words.js';

/** Opens a page and runs it until its load event, or a Node script to the end of its top level. */
export async function open(source: Source, options?: OpenOptions): Promise<Page> {
  const { name, config, options: all } = configure(source, options);
  return await load(new Program(name, config), all);
}

/** @internal */
export async function load(program: Program, { routes, allow = [] }: OpenOptions): Promise<Page> {
  const page = new Page(program);
  try {
    page.allow(...allow);
    for (const route of Array.isArray(routes) ? routes.toReversed() : []) await program.route(route);
    await program.do({ op: 'advance', to: 'load' });
    return page;
  } catch (error) {
    await program.abandon();
    throw error;
  }
}

/**
 * A page, or a Node script, under test. Virtual time passes only inside its calls. One during which the page has
 * an uncaught error, or is not run whole, rejects. A method that takes a selector uses its first match.
 */
export class Page extends Finder {
  readonly #program: Program;

  /** @internal */
  constructor(program: Program) {
    super();
    this.#program = program;
  }

  /** @internal */
  get program(): Program {
    return this.#program;
  }

  protected find(step: string): Locator {
    return new Locator(this.#program, step);
  }

  /** Carries out actions as `--do` spells them. It resolves after the last one's listeners, before any later task or frame. */
  async do(...list: string[]): Promise<void> {
    await this.#program.do({ op: 'input', actions: list });
  }

  async click(selector: string, options?: actions.ClickOptions): Promise<void> {
    await this.do(actions.click(selector, options));
  }

  async dblclick(selector: string, options?: actions.PointOptions): Promise<void> {
    await this.click(selector, { ...options, clickCount: 2 });
  }

  async tap(selector: string, options?: actions.PointOptions): Promise<void> {
    await this.do(`tap ${actions.target(selector, options)}`);
  }

  async hover(selector: string, options?: actions.PointOptions): Promise<void> {
    await this.do(`hover ${actions.target(selector, options)}`);
  }

  async dragAndDrop(from: string, to: string): Promise<void> {
    await this.do(`drag ${from} to ${to}`);
  }

  /** Turns the wheel over an element. Negative is up. */
  async scroll(selector: string, pixels: number): Promise<void> {
    await this.do(`scroll ${selector} ${pixels}`);
  }

  async selectOption(selector: string, choice: actions.Choice): Promise<void> {
    await this.do(actions.select(selector, choice));
  }

  /** Types into whatever has the focus. */
  type(text: string, options?: actions.TypeOptions): Promise<void>;
  /** Gives an element the focus, and types. */
  type(selector: string, text: string, options?: actions.TypeOptions): Promise<void>;
  async type(first: string, second?: string | actions.TypeOptions, options?: actions.TypeOptions): Promise<void> {
    await (typeof second === 'string' ? this.#first(first).type(second, options) : this.do(...actions.type(first, second)));
  }

  /** Presses a key, such as `Enter` or `Shift+Tab`. */
  press(key: string): Promise<void>;
  /** Gives an element the focus, and presses a key. */
  press(selector: string, key: string): Promise<void>;
  async press(first: string, key?: string): Promise<void> {
    await (key === undefined ? this.do(actions.press(first)) : this.#first(first).press(key));
  }

  async fill(selector: string, text: string): Promise<void> {
    await this.#first(selector).fill(text);
  }

  async check(selector: string): Promise<void> {
    await this.#first(selector).check();
  }

  async uncheck(selector: string): Promise<void> {
    await this.#first(selector).uncheck();
  }

  async focus(selector: string): Promise<void> {
    await this.#first(selector).focus();
  }

  readonly keyboard = {
    type: (text: string, options?: actions.TypeOptions): Promise<void> => this.type(text, options),
    press: (key: string): Promise<void> => this.press(key),
  };

  readonly mouse = {
    click: (x: number, y: number, options?: Omit<actions.ClickOptions, 'position'>): Promise<void> => this.click(`${x},${y}`, options),
    dblclick: (x: number, y: number): Promise<void> => this.dblclick(`${x},${y}`),
    move: (x: number, y: number): Promise<void> => this.hover(`${x},${y}`),
  };

  async setViewportSize({ width, height }: { width: number; height: number }): Promise<void> {
    await this.do(`resize ${width}x${height}`);
  }

  /** Goes to another tab. Until `show`, the page gets no frames, and its timers wake once a second. */
  async hide(): Promise<void> {
    await this.do('hide');
  }

  async show(): Promise<void> {
    await this.do('show');
  }

  async goBack(): Promise<void> {
    await this.do('back');
  }

  async goForward(): Promise<void> {
    await this.do('forward');
  }

  /** Runs to the end of the next frame, and returns that moment. */
  async nextFrame(): Promise<Mark> {
    await this.#program.do({ op: 'advance', to: 'frame' });
    return this.mark();
  }

  /** Lets time pass: milliseconds, or a text such as `'2s'`. */
  async advance(time: number | string): Promise<void> {
    await this.#program.do({ op: 'advance', by: String(time) });
  }

  /** The same as `advance`. */
  async waitForTimeout(time: number): Promise<void> {
    await this.advance(time);
  }

  /** Runs until nothing is left to do. It fails if that takes more than a virtual minute. */
  async settle(): Promise<void> {
    await this.#program.do({ op: 'advance', to: 'idle' });
  }

  async waitForSelector(selector: string, options?: StateOptions): Promise<Locator> {
    await this.#first(selector).waitFor(options);
    return this.#first(selector);
  }

  /** Lets time pass until a function in the page gives a truthy value, and returns that. */
  async waitForFunction<R, A>(code: string | ((arg: A) => R), arg?: A, options?: WaitOptions): Promise<Awaited<R>> {
    const { value, gaveUp } = await waitUntil(this.#program, () => this.evaluate(code, arg as A), Boolean, options);
    return gaveUp ? await this.#program.fail(`${say.waited(String(code))} ${gaveUp}`) : (value as Awaited<R>);
  }

  /** The virtual milliseconds since the page was opened. */
  now(): number {
    return this.#program.status.now;
  }

  /** The present moment, for a matcher's `from` or `to`. */
  mark(): Mark {
    return { time: this.now(), step: this.#program.status.events - 1 };
  }

  /** Calls a function in the page, in a task of its own, and waits for its promise. It sees none of the test's variables. */
  async evaluate<R, A extends unknown[]>(code: string | ((...args: A) => R), ...args: A): Promise<Awaited<R>> {
    return decode(await this.#program.get('value', { op: 'call', script: scriptOf(code), args: encode(args) })) as Awaited<R>;
  }

  /** The `textContent` as the DOM has it now. It does not wait. */
  async text(selector: string): Promise<string> {
    return await this.#query('text', 'text', { selector: String(selector) });
  }

  async textContent(selector: string): Promise<string> {
    return await this.#first(selector).textContent();
  }

  async innerText(selector: string): Promise<string> {
    return await this.#first(selector).innerText();
  }

  async innerHTML(selector: string): Promise<string> {
    return await this.#first(selector).innerHTML();
  }

  async inputValue(selector: string): Promise<string> {
    return await this.#first(selector).inputValue();
  }

  async getAttribute(selector: string, name: string): Promise<string | null> {
    return await this.#first(selector).getAttribute(name);
  }

  async isVisible(selector: string): Promise<boolean> {
    return await this.#first(selector).isVisible();
  }

  async title(): Promise<string> {
    return await this.evaluate('document.title');
  }

  async url(): Promise<string> {
    return await this.evaluate('location.href');
  }

  async content(): Promise<string> {
    return await this.evaluate('document.documentElement.outerHTML');
  }

  /** The `getBoundingClientRect` as it is now. It does not wait. */
  async box(selector: string): Promise<Box> {
    return await this.#query('box', 'box', { selector: String(selector) });
  }

  /** The red, green, blue and alpha at a point of the last frame, which may be behind the DOM. */
  async pixel(x: number, y: number): Promise<[number, number, number, number]> {
    return await this.#query('pixel', 'pixel', { x: Math.floor(x), y: Math.floor(y) });
  }

  /** The last frame as a PNG, which may be behind the DOM. If there has been none, it waits for the first. */
  async screenshot({ path, ...others }: { path?: string } = {}): Promise<Buffer> {
    refuseOthers('screenshot', others);
    if ((await this.stats()).painted === 0) await this.nextFrame();
    const png = Buffer.from(await this.#query('png', 'picture'), 'base64');
    if (path) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, png);
    }
    return png;
  }

  /** What each console call has printed, warnings and errors included. */
  async console(): Promise<string[]> {
    return (await this.#query('lines', 'console')).map(({ text }) => text);
  }

  /** The errors and rejections that nothing caught. */
  async errors(): Promise<string[]> {
    return (await this.#query('lines', 'errors')).map(({ text }) => text);
  }

  async stats(): Promise<Stats> {
    return await this.#query('frames', 'frames');
  }

  /** What `frameloop check` would find so far. */
  async findings(): Promise<Finding[]> {
    return await this.#query('findings', 'findings');
  }

  /** The run so far, as `frameloop explain` prints it. */
  async explain(): Promise<string> {
    return await this.#query('text', 'account');
  }

  /** Adds a route, ahead of the others. For requests that the page makes as it loads, give `routes` to `open`. */
  async route(url: string, answer: RouteHandler | RouteResponse, options?: RouteOptions): Promise<void> {
    await this.#program.route({ url, ...options, ...(typeof answer === 'function' ? { answer: answererOf(answer) } : answer) });
  }

  /** All that has been sent to the network, in order. */
  async requests(): Promise<SentRequest[]> {
    return (await this.#query('requests', 'requests')).map(sentRequest);
  }

  /** Sends a request to a Node script's server, and waits for the response. A body that is no string is sent as JSON. */
  async request(path: string, { method, body, ...others }: { method?: string; body?: unknown } = {}): Promise<ServerResponse> {
    refuseOthers('request', others);
    const text = typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
    const action = `request ${method ?? (text ? 'POST ' : '')}${method ? ' ' : ''}${path} ${text}`;
    const [, responses] = await Promise.all([this.do(action), this.#query('responses', 'responses')]); // so that no other comes between
    const last = responses.at(-1);
    return last?.whole ? serverResponse(last) : await this.#program.fail(say.cutResponse(path));
  }

  /** What a Node script's server has answered to each request. To overlap them, give `do` several. */
  async responses(): Promise<ServerResponse[]> {
    return (await this.#query('responses', 'responses')).map(serverResponse);
  }

  /** The status that a Node script has exited with, or would if it ended now. */
  exitCode(): number {
    return this.#program.status.exit;
  }

  /** Names what does not fail the test from now on: `'uncaught-error'`, or kinds of gap such as `'disabled-element'`. */
  allow(...kinds: string[]): void {
    for (const kind of kinds) this.#program.allowed.add(kind);
  }

  async close(): Promise<void> {
    await this.#program.close();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  #first(selector: string): Locator {
    return this.locator(selector).first();
  }

  #query<K extends keyof Answers>(field: K, what: string, fields: object = {}): Promise<Answers[K]> {
    return this.#program.get(field, { op: 'query', what, ...fields });
  }
}

function serverResponse({ status, headers, body, nanoseconds }: Answers['responses'][number]): ServerResponse {
  const bytes = Buffer.from(body ?? '', 'base64');
  return { status, headers, body: bytes.toString(), bytes, time: nanoseconds / 1e6 };
}
