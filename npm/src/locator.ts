import * as actions from './actions.js';
import { type FilterOptions, Finder, pattern } from './finder.js';
import { refuseOthers } from './options.js';
import { type Program, paragraphs } from './program.js';
import type { Box, ElementFacts, WaitOptions } from './types.js';
import { decode, encode, scriptOf } from './values.js';
import { type Wait, waitUntil } from './waiting.js';
import { say } from './words.js';

export interface StateOptions extends WaitOptions {
  /** The default is `'visible'`. */
  state?: 'attached' | 'detached' | 'visible' | 'hidden';
}

/** Inputs that have a picker in place of a text. */
const pickers = ['color', 'date', 'datetime-local', 'month', 'range', 'time', 'week'];

const pick = `(input, value) => {
  input.focus();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, value);
  for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
}`;

/**
 * A way to find elements, which is followed anew at each call. A call that needs one element
 * lets up to ten virtual seconds pass until there is one, and fails if there are several.
 */
export class Locator extends Finder {
  readonly #program: Program;
  readonly #selector: string;

  /** @internal */
  constructor(program: Program, selector: string) {
    super();
    this.#program = program;
    this.#selector = selector;
  }

  /** @internal */
  get program(): Program {
    return this.#program;
  }

  protected find(step: string): Locator {
    return new Locator(this.#program, `${this} >> ${step}`);
  }

  /** The selector, which the page's methods and `--do` take too. */
  override toString(): string {
    return this.#selector;
  }

  /** @internal */
  toJSON(): never {
    throw new TypeError('A locator cannot be sent to the page: use locator.evaluate, whose function gets the element');
  }

  filter({ hasText, ...others }: FilterOptions): Locator {
    refuseOthers('filter', others);
    return hasText === undefined ? this : this.find(`has-text=${pattern(hasText)}`);
  }

  nth(index: number): Locator {
    return this.find(`nth=${index}`);
  }

  first(): Locator {
    return this.nth(0);
  }

  last(): Locator {
    return this.nth(-1);
  }

  async click(options?: actions.ClickOptions): Promise<void> {
    await this.#act(actions.click(this.#selector, options));
  }

  async dblclick(options?: actions.PointOptions): Promise<void> {
    await this.click({ ...options, clickCount: 2 });
  }

  async tap(options?: actions.PointOptions): Promise<void> {
    await this.#act(`tap ${actions.target(this.#selector, options)}`);
  }

  async hover(options?: actions.PointOptions): Promise<void> {
    await this.#act(`hover ${actions.target(this.#selector, options)}`);
  }

  async dragTo(target: Locator): Promise<void> {
    await target.#atMostOne();
    await this.#act(`drag ${this} to ${target}`);
  }

  /** Turns the wheel over the element. Negative is up. */
  async scroll(pixels: number): Promise<void> {
    await this.#act(`scroll ${this} ${pixels}`);
  }

  async selectOption(choice: actions.Choice): Promise<void> {
    await this.#act(actions.select(this.#selector, choice));
  }

  /** Clicks in a field, selects all that it holds, and types the text in its place, a key at a time. */
  async fill(text: string): Promise<void> {
    const typing = text === '' ? ['press Backspace'] : actions.type(text);
    if (pickers.includes((await this.#one()).attributes.type ?? '')) await this.evaluate(pick, text);
    else await this.#act(`click ${this}`, 'press Control+a', ...typing);
  }

  async clear(): Promise<void> {
    await this.fill('');
  }

  /** Gives the element the focus, and types. */
  async pressSequentially(text: string, options?: actions.TypeOptions): Promise<void> {
    await this.focus();
    await this.#program.do({ op: 'input', actions: actions.type(text, options) });
  }

  /** The same as `pressSequentially`. */
  async type(text: string, options?: actions.TypeOptions): Promise<void> {
    await this.pressSequentially(text, options);
  }

  async press(key: string): Promise<void> {
    await this.focus();
    await this.#program.do({ op: 'input', actions: [actions.press(key)] });
  }

  async setChecked(checked: boolean): Promise<void> {
    if ((await this.#one()).checked === checked) return;
    await this.click();
    const after = await this.#atMostOne();
    if (after && after.checked !== checked) await this.#program.fail(say.notToggled(after.label));
  }

  async check(): Promise<void> {
    await this.setChecked(true);
  }

  async uncheck(): Promise<void> {
    await this.setChecked(false);
  }

  async focus(): Promise<void> {
    await this.evaluate('element => element.focus()');
  }

  async blur(): Promise<void> {
    await this.evaluate('element => element.blur()');
  }

  /** Calls a function in the page, with the element and then the arguments. */
  async evaluate<R, A extends unknown[], E extends Element = HTMLElement>(code: string | ((element: E, ...args: A) => R), ...args: A): Promise<Awaited<R>> {
    const request = { op: 'call', script: scriptOf(code), selector: this.#selector, args: encode(args) };
    await this.#one();
    return decode(await this.#program.get('value', request)) as Awaited<R>;
  }

  async textContent(): Promise<string> {
    return (await this.#one()).text;
  }

  async innerText(): Promise<string> {
    return await this.evaluate('element => element.innerText');
  }

  async innerHTML(): Promise<string> {
    return await this.evaluate('element => element.innerHTML');
  }

  async inputValue(): Promise<string> {
    const { value, label } = await this.#one();
    return value ?? (await this.#program.fail(say.notAField(label)));
  }

  async getAttribute(name: string): Promise<string | null> {
    const { attributes } = await this.#one();
    return Object.hasOwn(attributes, name) ? (attributes[name] ?? null) : null;
  }

  /** Is null if the element is not visible. */
  async boundingBox(): Promise<Box | null> {
    const { visible, box } = await this.#one();
    return visible ? box : null;
  }

  async isChecked(): Promise<boolean> {
    return (await this.#one()).checked;
  }

  async isDisabled(): Promise<boolean> {
    return (await this.#one()).disabled;
  }

  async isEnabled(): Promise<boolean> {
    return !(await this.isDisabled());
  }

  /** Does not wait. */
  async isVisible(): Promise<boolean> {
    return (await this.#atMostOne())?.visible ?? false;
  }

  /** Does not wait. */
  async isHidden(): Promise<boolean> {
    return !(await this.isVisible());
  }

  /** The facts about each element that matches now. */
  async elements(): Promise<ElementFacts[]> {
    return await this.#program.get('elements', { op: 'query', what: 'elements', selector: this.#selector });
  }

  async count(): Promise<number> {
    return (await this.elements()).length;
  }

  async all(): Promise<Locator[]> {
    return (await this.elements()).map((_, index) => this.nth(index));
  }

  async allTextContents(): Promise<string[]> {
    return (await this.elements()).map(({ text }) => text);
  }

  async waitFor({ state = 'visible', ...options }: StateOptions = {}): Promise<void> {
    const holds = {
      attached: (element?: ElementFacts) => element !== undefined,
      detached: (element?: ElementFacts) => element === undefined,
      visible: (element?: ElementFacts) => element?.visible === true,
      hidden: (element?: ElementFacts) => !element?.visible,
    }[state];
    if (!holds) throw new TypeError(`waitFor has no state "${state}"`);
    const { gaveUp } = await this.waitForOne(holds, options);
    if (gaveUp) await this.#program.fail(`${say.waited(`${this} (${state})`)} ${gaveUp}`);
  }

  /** @internal */
  async waitForOne(holds: (element?: ElementFacts) => boolean, options?: WaitOptions): Promise<Wait<ElementFacts | undefined>> {
    return await waitUntil(this.#program, () => this.#atMostOne(), holds, options);
  }

  /** @internal Says that nothing matches, and what nearly does. */
  async missing(): Promise<string> {
    const [, anyOfRole] = /^((?:.* >> )?role=\w+)\[.*\]$/.exec(this.#selector) ?? [];
    const others = anyOfRole ? await new Locator(this.#program, anyOfRole).elements() : [];
    return paragraphs(say.noMatch(this.#selector), others.length > 0 ? say.sameRole(list(others)) : '');
  }

  async #atMostOne(): Promise<ElementFacts | undefined> {
    const found = await this.elements();
    return found.length > 1 ? await this.#program.fail(say.ambiguous(this.#selector, found.length, list(found))) : found[0];
  }

  async #one(): Promise<ElementFacts> {
    const { value, gaveUp } = await this.waitForOne((element) => element !== undefined);
    return value ?? (await this.#program.fail(paragraphs(await this.missing(), gaveUp)));
  }

  async #act(...list: string[]): Promise<void> {
    await this.#one();
    await this.#program.do({ op: 'input', actions: list });
  }
}

function list(elements: ElementFacts[]): string {
  const most = 10;
  const lines = elements.slice(0, most).map(({ label, name, shown }) => `  ${label} ${JSON.stringify((name || shown).slice(0, 80))}`);
  return [...lines, ...(elements.length > most ? ['  …'] : [])].join('\n');
}
