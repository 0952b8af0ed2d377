// Functions and values on their way to a page, and back. What JSON lacks goes as { $js, value }, as browser/call.go has it.
import { types } from 'node:util';

const special = ($js: string, value?: unknown) => ({ $js, value });

export function encode(value: unknown): unknown {
  const replace = function (this: Record<string, unknown>, key: string, plain: unknown): unknown {
    const v = this[key];
    if (typeof v === 'function') throw new TypeError('A function cannot be an argument of evaluate: the page cannot call back into the test');
    if (v === undefined && Array.isArray(this)) return special('undefined');
    if (typeof v === 'number' && (!Number.isFinite(v) || Object.is(v, -0))) return special('Number', Object.is(v, -0) ? '-0' : String(v));
    if (typeof v === 'bigint') return special('BigInt', String(v));
    if (types.isDate(v)) return special('Date', v.getTime());
    if (types.isRegExp(v)) return special('RegExp', [v.source, v.flags]);
    if (types.isMap(v) || types.isSet(v)) return special(types.isMap(v) ? 'Map' : 'Set', [...v]);
    if (types.isNativeError(v)) return special('Error', [v.name, v.message]);
    return types.isTypedArray(v) ? [...v] : plain;
  };
  return JSON.parse(JSON.stringify(value, replace));
}

const makers: Record<string, (value: never) => unknown> = {
  undefined: () => undefined,
  Number,
  BigInt,
  Date: (time: number) => new Date(time),
  RegExp: ([source, flags]: [string, string]) => new RegExp(source, flags),
  Map: (entries: [unknown, unknown][]) => new Map(entries),
  Set: (members: unknown[]) => new Set(members),
  Error: ([name, message]: [string, string]) => Object.assign(new Error(message), { name }),
};

export function decode(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(decode);
  const record = Object.fromEntries(Object.entries(value).map(([key, member]) => [key, decode(member)]));
  const make = typeof record.$js === 'string' && Object.hasOwn(makers, record.$js) ? makers[record.$js] : undefined;
  return make ? make(record.value as never) : record;
}

/** Returns a script whose value is the function. */
export function scriptOf(code: string | ((...args: never[]) => unknown)): string {
  if (typeof code === 'string') return /^\s*(async\s+)?function\s*\(/.test(code) ? `(${code}\n)` : code;
  if (typeof code !== 'function') throw new TypeError(`evaluate takes a function or a script, and not ${code}`);
  const source = String(code);
  const isMethod = /^(?!(async\s+)?function\b|async\s*\()(async\s+)?[\w$]+\s*\(/.test(source);
  const script = isMethod ? `Object.values({ ${source} })[0]` : `(${source})`;
  // esbuild, which many runners use, wraps named functions in a helper that the page lacks.
  return source.includes('__name(') ? `(__name => ${script})(f => f)` : script;
}
