#!/usr/bin/env node
// Writes the JSON files beside it, by asking the ICU in Node 24 to format samples. See cldr.go for their shapes.
import fs from 'node:fs';

const WIDTHS = ['long', 'short', 'narrow'];
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const PAIRS = LETTERS.flatMap((a) => LETTERS.map((b) => a + b));

const table = (keys, valueFor) => Object.fromEntries(keys.map((key) => [key, valueFor(key)]).filter(([, value]) => value !== undefined));
const range = (length) => Array.from({ length }, (_, i) => i);
const write = (name, data) => fs.writeFileSync(new URL(`${name}.json`, import.meta.url), `${JSON.stringify(data)}\n`);

/** Every choice of one value for each option. The last option changes fastest. */
const combinations = (options) => Object.entries(options)
  .reduce((all, [name, values]) => all.flatMap((some) => values.map((value) => ({ ...some, [name]: value }))), [{}]);

/** Keeps each distinct row once, with the position of every row among them. */
function deduplicated(rows) {
  const texts = rows.map((row) => JSON.stringify(row));
  const distinct = [...new Set(texts)];
  return { rows: distinct.map((text) => JSON.parse(text)), index: texts.map((text) => distinct.indexOf(text)) };
}

function numbers(locale) {
  const parts = (n, options) => new Intl.NumberFormat(locale, options).formatToParts(n);
  const pattern = (n, options) => parts(n, options).map((part) => (part.type === 'integer' ? '{0}' : part.value)).join('');
  const plural = (options) => [1, 2].map((n) => pattern(n, { ...options, maximumFractionDigits: 0 }));
  const unit = (name, unitDisplay) => plural({ style: 'unit', unit: name, unitDisplay });
  const simple = Intl.supportedValuesOf('unit');
  return {
    currencies: table(Intl.supportedValuesOf('currency'), (currency) => {
      const shown = (currencyDisplay, n = 1) => parts(n, { style: 'currency', currency, currencyDisplay, maximumFractionDigits: 0 })
        .find((part) => part.type === 'currency').value;
      const digits = new Intl.NumberFormat(locale, { style: 'currency', currency }).resolvedOptions().maximumFractionDigits;
      return { digits, symbol: shown('symbol'), narrow: shown('narrowSymbol'), names: [shown('name'), shown('name', 2)] };
    }),
    currencyGap: parts(1, { style: 'currency', currency: 'USD', currencyDisplay: 'name' }).find((part) => part.type === 'literal')?.value ?? '',
    rangeSign: new Intl.NumberFormat(locale).formatRange(1, 2).slice(1, -1),
    compact: table(['short', 'long'], (compactDisplay) => range(16).map((power) => {
      const [{ value }, ...rest] = parts(10 ** power, { notation: 'compact', compactDisplay, useGrouping: false });
      return { power: power + 1 - value.length, suffix: rest.map((part) => part.value).join('') };
    })),
    units: table(WIDTHS, (width) => {
      const per = table(simple, (name) => unit(`acre-per-${name}`, width)[1].replace(unit('acre', width)[1], '{0}'));
      const irregular = table(simple.flatMap((a) => simple.map((b) => `${a}-per-${b}`)), (name) => {
        const [a, b] = name.split('-per-');
        return `${unit(name, width)}` === `${unit(a, width).map((text) => per[b].replace('{0}', text))}` ? undefined : unit(name, width);
      });
      return { per, patterns: { ...table(simple, (name) => unit(name, width)), ...irregular } };
    }),
  };
}

function phrases(locale) {
  return {
    relative: table(WIDTHS, (style) => table(['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'], (unit) => {
      const say = (n, numeric) => new Intl.RelativeTimeFormat(locale, { style, numeric }).format(n, unit);
      const plural = (sign) => [1, 2].map((n) => say(sign * n).replace(n, '{0}'));
      return { past: plural(-1), future: plural(1), words: table([-2, -1, 0, 1, 2], (n) => (say(n, 'auto') === say(n) ? undefined : say(n, 'auto'))) };
    })),
    lists: table(['conjunction', 'disjunction', 'unit'], (type) => table(WIDTHS, (style) => {
      const joints = (...items) => new Intl.ListFormat(locale, { type, style }).format(items).split('#').slice(1, -1);
      return [...joints('#', '#'), ...joints('#', '#', '#')];
    })),
  };
}

function names(locale) {
  const languages = [...PAIRS, 'fil', 'haw', 'yue'].filter((code) => new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' }).of(code));
  const codes = {
    language: [...languages, ...'de-AT de-CH en-AU en-CA en-GB en-US es-419 es-ES es-MX fr-CA fr-CH nl-BE pt-BR pt-PT zh-Hans zh-Hant'.split(' ')],
    region: [...PAIRS.map((code) => code.toUpperCase()), ...range(420).map((n) => `${n}`.padStart(3, '0')).filter((code) => new Intl.Locale(`und-${code}`).region === code)],
    script: [...new Set(['Hant', 'Hani', 'Hira', 'Kana', 'Hang', ...languages.map((code) => new Intl.Locale(code).maximize().script)])].filter(Boolean),
    currency: Intl.supportedValuesOf('currency'),
    calendar: Intl.supportedValuesOf('calendar'),
    dateTimeField: 'era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName'.split(' '),
  };
  return table(Object.keys(codes), (type) => {
    const [long, ...others] = WIDTHS.map((style) => new Intl.DisplayNames(locale, { type, style, fallback: 'none' }));
    const [short, narrow] = others.map((other) => table(codes[type], (code) => (other.of(code) === long.of(code) ? undefined : other.of(code))));
    return { long: table(codes[type], (code) => long.of(code)), short, narrow };
  });
}

function dates(locale) {
  const formatter = (options) => new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options });
  const part = (type, options, time) => formatter(options).formatToParts(time).find((p) => p.type === type).value;
  const named = (type, times, more) => table(WIDTHS, (width) => times.map((time) => part(type, { [type]: width, ...more }, time)));
  const words = {
    month: table(WIDTHS, (month) => range(12).map((m) => formatter({ month }).format(Date.UTC(2001, m)))),
    weekday: named('weekday', range(7).map((d) => Date.UTC(2001, 0, 7 + d))),
    era: named('era', [Date.UTC(-1, 0), 0]),
    dayPeriod: named('dayPeriod', [...range(24).map((h) => Date.UTC(2001, 0, 1, h, 30)), Date.UTC(2001, 0, 1, 12)], { hour: 'numeric', hour12: true }),
    half: { short: [1, 13].map((h) => part('dayPeriod', { hour: 'numeric', hour12: true }, h * 3_600_000)) },
  };
  const start = Date.UTC(2001, 1, 3, 4, 5, 6, 789); // no field has two digits, so padding shows
  const pattern = (options, parts) => parts.map(({ type, value, source }) => {
    if (type === 'literal') return value;
    const sample = type === 'hour' ? parts.find((other) => other.type === type).value : value; // the end's may have two digits
    let [field, width] = [type, /^0\d$/.test(sample) ? '2-digit' : 'numeric'];
    if (type === 'dayPeriod' && !options.dayPeriod) [field, width] = ['half', 'short'];
    else if (type === 'timeZoneName') width = options.timeStyle ? WIDTHS[options.timeStyle === 'full' ? 0 : 1] : '';
    else if (['era', 'dayPeriod', 'fractionalSecond'].includes(type)) width = '';
    else if (!/^\d+$/.test(value) || (options[type] === 'narrow' && parts.length === 1)) width = [options[type], ...WIDTHS].find((w) => words[type][w]?.includes(value));
    return `{${field}:${width}${{ startRange: '<', endRange: '>' }[source] ?? ''}}`;
  }).join('');
  const plain = (options) => pattern(options, formatter(options).formatToParts(start));
  const ranges = (options, ends) => ends.map((end) => pattern(options, formatter(options).formatRangeToParts(start, end)));
  const dateEnds = [Date.UTC(2002, 3, 5), Date.UTC(2001, 3, 5), Date.UTC(2001, 1, 5)];
  const timeEnds = [Date.UTC(2001, 1, 3, 19, 8), Date.UTC(2001, 1, 3, 7, 8), Date.UTC(2001, 1, 3, 4, 8)];
  const across = (options) => {
    const largest = options.year || options.dateStyle ? 0 : 2 - Boolean(options.month); // a larger difference would add a field
    const parts = formatter(options).formatRangeToParts(start, dateEnds[largest]);
    const suffix = parts.slice(parts.findLastIndex(({ source }) => source === 'endRange') + 1);
    return pattern(options, [...parts.filter(({ source }) => source === 'startRange'), ...suffix].map(({ type, value }) => ({ type, value })));
  };
  const [defaultDate] = across({ hour: 'numeric', minute: 'numeric', hourCycle: 'h23' }).split('{hour');
  const timeAcross = (options) => across({ ...options, weekday: undefined }).replace(defaultDate, '');
  const timeRow = (options) => ({ pattern: plain(options), ranges: ranges(options, timeEnds), acrossDays: timeAcross(options) });
  const dateRow = (options) => {
    const time = options.dateStyle ? { timeStyle: 'short' } : { hour: 'numeric', minute: 'numeric' };
    const glue = (write) => write({ ...options, ...time }).replace(write(time), '{0}');
    return {
      pattern: plain(options), ranges: ranges(options, dateEnds), withTime: glue(plain), withTimes: glue((o) => ranges(o, timeEnds)[0]),
      acrossDays: across({ ...options, ...time }).replace(timeAcross(time), '{0}'),
    };
  };
  const [no, digits, styles] = [undefined, [undefined, 'numeric', '2-digit'], ['full', 'long', 'medium', 'short']];
  const hourCycle = ['h12', 'h23'];
  return {
    words,
    rangeSign: formatter({ second: 'numeric' }).formatRange(1000, 2000).slice(1, -1),
    dates: deduplicated(combinations({ weekday: [no, ...WIDTHS], era: [no, 'short'], year: digits, month: [...digits, ...WIDTHS], day: digits }).map(dateRow)),
    times: deduplicated(combinations({
      weekday: [no, 'short'], hourCycle, dayPeriod: [no, 'short'], hour: digits, minute: digits, second: digits,
      fractionalSecondDigits: [no, 3], timeZoneName: [no, 'short'],
    }).map(timeRow)),
    dateStyles: table(styles, (dateStyle) => dateRow({ dateStyle })),
    timeStyles: table(styles, (timeStyle) => hourCycle.map((cycle) => timeRow({ timeStyle, hourCycle: cycle }))),
  };
}

/** For each zone, its names at each offset that it has had since 1970, as last used. */
function zoneNames(locale) {
  const times = range(57).flatMap((age) => [0, 6].map((month) => Date.UTC(2026 - age, month, 15)));
  return table([...Intl.supportedValuesOf('timeZone'), 'UTC'], (timeZone) => {
    const [offset, ...styles] = ['longOffset', 'short', 'long', 'shortGeneric', 'longGeneric'].map((timeZoneName) => {
      const formatter = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName });
      return (time) => formatter.formatToParts(time).find((part) => part.type === 'timeZoneName').value;
    });
    const byOffset = {};
    for (const time of times) byOffset[offset(time)] ??= styles.map((name) => name(time).replace(/^GMT[+-].*/, ''));
    return byOffset;
  });
}

for (const locale of ['en', 'zh']) {
  for (const topic of [numbers, phrases, names, dates, zoneNames]) write(`${topic.name}.${locale}`, topic(locale));
}
const ids = [...fs.readFileSync('/usr/share/zoneinfo/tzdata.zi', 'utf8').matchAll(/^(?:Z|L \S+) (\S+)/gm)].map((match) => match[1]);
write('zones', table(ids.filter((id) => id !== 'Factory').sort(), (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone));
