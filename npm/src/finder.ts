import { types } from 'node:util';
import type { Locator } from './locator.js';
import { refuseOthers } from './options.js';

export type Text = string | RegExp;

export interface TextOptions {
  /** Match the whole text, in the same case of letters. The default is a part of it, in any case. */
  exact?: boolean;
}

export interface RoleOptions extends TextOptions {
  /** The accessible name. */
  name?: Text;
  checked?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  includeHidden?: boolean;
  level?: number;
  pressed?: boolean;
  selected?: boolean;
}

export interface FilterOptions {
  hasText?: Text;
}

/** @internal Spells a text as a selector does. */
export function pattern(text: Text, { exact, ...others }: TextOptions = {}): string {
  refuseOthers('A locator', others);
  if (types.isRegExp(text)) return String(text);
  if (typeof text !== 'string') throw new TypeError(`A locator takes a string or a regular expression, and not ${text}`);
  return JSON.stringify(text) + (exact ? '' : 'i');
}

/** The ways to find elements, in a page or inside other elements. */
export abstract class Finder {
  protected abstract find(step: string): Locator;

  /** Takes CSS, or steps such as `text=Save` with `>>` between them. */
  locator(selector: string, options?: FilterOptions): Locator {
    return options ? this.find(selector).filter(options) : this.find(selector);
  }

  /** Finds what is shown with an ARIA role. */
  getByRole(role: string, { name, exact, includeHidden, ...states }: RoleOptions = {}): Locator {
    const conditions = { name: name === undefined ? undefined : pattern(name, { exact }), 'include-hidden': includeHidden, ...states };
    const given = Object.entries(conditions).filter(([, value]) => value !== undefined);
    return this.find(`role=${role}${given.map(([key, value]) => `[${key}=${value}]`).join('')}`);
  }

  /** Finds the smallest elements that have a text. */
  getByText(text: Text, options?: TextOptions): Locator {
    return this.find(`text=${pattern(text, options)}`);
  }

  getByLabel(text: Text, options?: TextOptions): Locator {
    return this.find(`label=${pattern(text, options)}`);
  }

  getByPlaceholder(text: Text, options?: TextOptions): Locator {
    return this.find(`placeholder=${pattern(text, options)}`);
  }

  getByAltText(text: Text, options?: TextOptions): Locator {
    return this.find(`alt=${pattern(text, options)}`);
  }

  getByTitle(text: Text, options?: TextOptions): Locator {
    return this.find(`title=${pattern(text, options)}`);
  }

  getByTestId(id: Text): Locator {
    return this.find(`testid=${pattern(id, { exact: true })}`);
  }
}
