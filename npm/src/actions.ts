// Playwright's arguments, as the actions that --do spells.
import { refuseOthers } from './options.js';

export interface PointOptions {
  /** From the element's top left corner. The default is its centre. */
  position?: { x: number; y: number };
}

export interface ClickOptions extends PointOptions {
  button?: 'left' | 'right';
  clickCount?: 1 | 2;
}

export interface TypeOptions {
  /** Virtual milliseconds between keys, on top of the usual 50. */
  delay?: number;
}

/** An option's label or value. */
export type Choice = string | { label: string } | { value: string };

/** @internal */
export function target(selector: string, { position, ...others }: PointOptions = {}): string {
  refuseOthers('This action', others);
  return position ? `${selector} at ${position.x},${position.y}` : selector;
}

/** @internal */
export function click(selector: string, { button = 'left', clickCount = 1, ...point }: ClickOptions = {}): string {
  const verb = { left1: 'click', left2: 'double-click', right1: 'right-click', right2: undefined }[`${button}${clickCount}` as const];
  if (!verb) throw new TypeError(`click cannot press the ${button} button with a clickCount of ${clickCount}`);
  return `${verb} ${target(selector, point)}`;
}

/** @internal */
export function type(text: string, { delay, ...others }: TypeOptions = {}): string[] {
  refuseOthers('type', others);
  if (typeof text !== 'string') throw new TypeError(`The text to type must be a string, and not ${text}`);
  if (delay) return [...text].flatMap((character) => [`wait ${delay}`, `type ${character}`]).slice(1);
  return text ? [`type ${text}`] : [];
}

/** @internal */
export function press(key: string): string {
  return `press ${key === ' ' ? 'Space' : key.replace('ControlOrMeta', 'Control')}`;
}

/** @internal */
export function select(selector: string, choice: Choice): string {
  const option = typeof choice === 'string' ? choice : 'label' in choice ? choice.label : choice.value;
  if (typeof option !== 'string') throw new TypeError('selectOption takes one label or value');
  return `select ${selector} ${JSON.stringify(option)}`;
}
