// Prints a line for each set of options, in English and in Chinese.
const show = (value) => (typeof value === 'string' ? value : JSON.stringify(value)).replace(/[\u00a0\u202f\u2009]/g, (c) => `<${c.charCodeAt(0).toString(16)}>`);
const attempt = (steps) => {
  try { return show(steps() ?? 'undefined'); } catch (error) { return error.name; }
};
const parts = (list) => list.map((part) => `[${Object.values(part).join(':')}]`).join('');
const each = (name, values, more) => values.split(' ').map((value) => ({ ...more, [name]: value }));
function table(Type, optionSets, samples, use) {
  for (const locale of ['en-US', 'zh-CN']) {
    for (const options of optionSets) {
      let instance;
      const made = () => (instance ??= new Type(locale, options));
      console.log(Type.name, locale, show(options), samples.map((sample) => attempt(() => use(made(), sample))).join(' | '));
    }
  }
}

const usd = { style: 'currency', currency: 'USD' };
const numberOptions = [
  {}, usd, { style: 'percent' }, { style: 'percent', minimumFractionDigits: 1 }, { style: 'percent', notation: 'compact' },
  ...each('currency', 'CNY EUR JPY CHF KWD xyz', usd), ...each('currencyDisplay', 'code name narrowSymbol', usd),
  { ...usd, currencySign: 'accounting' }, { ...usd, notation: 'compact' }, { ...usd, maximumFractionDigits: 0 },
  ...each('notation', 'compact scientific engineering'), { notation: 'compact', compactDisplay: 'long' }, { notation: 'compact', maximumFractionDigits: 1 },
  ...each('signDisplay', 'always never exceptZero negative'),
  ...each('roundingMode', 'ceil floor expand trunc halfCeil halfFloor halfTrunc halfEven', { maximumFractionDigits: 0 }),
  ...each('roundingPriority', 'morePrecision lessPrecision', { maximumFractionDigits: 1, maximumSignificantDigits: 3 }),
  { minimumFractionDigits: 2, maximumFractionDigits: 2, roundingIncrement: 5 }, { ...usd, trailingZeroDisplay: 'stripIfInteger' },
  { minimumSignificantDigits: 3 }, { maximumSignificantDigits: 2 }, { minimumIntegerDigits: 5 }, { useGrouping: false }, { useGrouping: 'min2' },
  ...['kilometer-per-hour', 'celsius', 'megabyte-per-second', 'liter-per-day', 'percent', 'hour'].flatMap((unit) => each('unitDisplay', 'long short narrow', { style: 'unit', unit })),
  { style: 'currency' }, { style: 'unit', unit: 'furlong' }, { minimumFractionDigits: 3, maximumFractionDigits: 1 },
];
table(Intl.NumberFormat, numberOptions, [0, -0, 1, 1.005, -2.5, 0.000123, 1234.5, 99999, 999999, 123456789, 1e21, Number.NaN, -1 / 0, 12345678901234567890n, '1.10'], (f, n) => f.format(n));
table(Intl.NumberFormat, numberOptions.slice(0, 19), [-12345.678], (f, n) => parts(f.formatToParts(n)) + show(f.resolvedOptions()));
table(Intl.NumberFormat, [...numberOptions.slice(0, 17), { style: 'unit', unit: 'meter' }], [[3, 5], [3, 3], [-5, -3], [-3, 5000], [2e4, 5e4]], (f, ends) => f.formatRange(...ends));

const [n, two] = ['numeric', '2-digit'];
const ymd = { year: n, month: n, day: n };
const hm = { hour: n, minute: n };
const dateOptions = [
  {}, ...each('dateStyle', 'full long medium short'), ...each('timeStyle', 'full long medium short'),
  ...each('dateStyle', 'full long medium short', { timeStyle: 'short' }), { dateStyle: 'full', timeStyle: 'long', timeZone: 'Asia/Shanghai' },
  ...each('month', 'long short narrow 2-digit'), ...each('month', 'long short', ymd), ...each('month', 'long short numeric', { day: n }),
  ...each('month', 'long numeric', { year: n }), ...each('weekday', 'long short narrow'), ...each('weekday', 'long short', hm),
  { weekday: 'long', ...ymd, month: 'long' }, { weekday: 'short', ...ymd, month: 'short', ...hm }, { ...ymd, month: 'long', ...hm }, { weekday: 'long', ...ymd, month: 'long', ...hm },
  { year: two, month: two, day: two }, { year: n, month: two, day: two, hour: two, minute: two, second: two, hour12: false }, { ...ymd, ...hm, second: n },
  { year: n }, { day: n }, { era: 'long', year: n }, { era: 'short' }, hm, { hour: n }, { hour: two, minute: two }, { minute: two, second: two }, { second: n },
  { ...hm, hour12: true }, ...each('hourCycle', 'h11 h12 h23 h24', hm), { timeStyle: 'medium', hour12: true }, { timeStyle: 'short', hour12: false },
  { ...hm, second: n, fractionalSecondDigits: 2 }, { hour: n, hour12: true, dayPeriod: 'long' }, { dayPeriod: 'narrow' }, { timeZoneName: 'short' },
  { dateStyle: 'long', hour: n }, { timeZone: 'Mars/Base' },
];
const instants = [0, Date.UTC(2024, 1, 29, 12), Date.UTC(2025, 6, 4, 21, 7, 9, 450), Date.UTC(-50, 10, 20, 9)];
const utc = (options) => ({ timeZone: 'UTC', ...options });
table(Intl.DateTimeFormat, dateOptions.map(utc), instants, (f, t) => f.format(t));
table(Intl.DateTimeFormat, dateOptions.map(utc), [instants[2]], (f, t) => parts(f.formatToParts(t)) + show(f.resolvedOptions()));
// Ranges with padded seconds, or with a part of the day, are a known departure.
table(Intl.DateTimeFormat, [...dateOptions, { month: 'short', day: n, ...hm }].filter((options) => !options.dayPeriod && options.second !== two).map(utc), [1, 2e4, 6e5, 4e6, -5e7, 2e8, 4e9, 4e10], (f, span) => f.formatRange(instants[2], instants[2] + span));
table(Intl.DateTimeFormat, ['America/New_York', 'asia/shanghai', 'Europe/London', 'Asia/Katmandu', 'Australia/Sydney', 'Etc/GMT+5', 'UTC', '+05:30']
  .flatMap((timeZone) => each('timeZoneName', 'short long shortOffset longOffset longGeneric', { ...hm, timeZone })), instants.slice(1, 3), (f, t) => f.format(t));

table(Intl.RelativeTimeFormat, ['always', 'auto'].flatMap((numeric) => each('style', 'long short narrow', { numeric })),
  [[-1, 'day'], [2, 'days'], [0, 'second'], [-0, 'hour'], [1, 'quarter'], [-1.5, 'week'], [12345, 'year'], [1, 'eon']], (f, args) => f.format(...args));
table(Intl.RelativeTimeFormat, [{}], [1234.5], (f, x) => parts(f.formatToParts(x, 'day')) + show(f.resolvedOptions()));
table(Intl.PluralRules, [{}, { type: 'ordinal' }, { minimumFractionDigits: 1 }], [0, 1, 1.5, 2, 3, 11, 21, 102, 113], (f, x) => f.select(x));
table(Intl.ListFormat, ['conjunction', 'disjunction', 'unit'].flatMap((type) => each('style', 'long short narrow', { type })), ['', 'a', 'ab', 'abc', 'abcd'], (f, text) => f.format([...text]));
table(Intl.DurationFormat, [...each('style', 'long short narrow digital'), { minutes: n, fractionalDigits: 2 }],
  [{ hours: 1, minutes: 2, seconds: 3 }, { days: -2, seconds: -5, milliseconds: -60 }, { years: 1200, hours: 0 }, {}], (f, duration) => f.format(duration));
const words = 'a A á b B ä ab Ab a-c a10 a2 a02 a1 10 9 0 _x ß ss résumé resume Z 张三 李四 王五 阿 啊 赵 中 重 一 😀'.split(' ');
table(Intl.Collator, [{}, { numeric: true }, { caseFirst: 'upper' }, { ignorePunctuation: true }, ...each('sensitivity', 'base accent case')], [words],
  (c, list) => list.toSorted(c.compare).map((word, i, all) => (i && c.compare(all[i - 1], word) === 0 ? '=' : ' ') + word).join(''));
table(Intl.Segmenter, each('granularity', 'grapheme word sentence'), ["It's 3.5, é👨‍👩‍👧🇨🇳. Go!"],
  (s, text) => [...s.segment(text)].map((piece) => `${piece.index}${piece.segment}${piece.isWordLike ? '*' : ''}`).join('/'));
table(Intl.DisplayNames, each('type', 'language'), ['en', 'en-US', 'zh-Hant', 'zh-CN', 'fr-BE', 'qq'], (d, code) => d.of(code));
table(Intl.DisplayNames, each('style', 'long short', { type: 'region' }), ['US', 'CN', '419', 'x'], (d, code) => d.of(code));
table(Intl.DisplayNames, each('type', 'currency'), ['usd', 'CNY'], (d, code) => d.of(code));
for (const name of ['zh', 'EN-us', 'zh-TW', 'zh-Hans-CN', 'iw', 'de-u-kn-hc-h12-x-y', 'en_US']) {
  console.log(name, attempt(() => {
    const l = new Intl.Locale(name);
    return [`${l}`, l.baseName, l.script, l.region, l.hourCycle, l.numeric, `${l.maximize()}`, `${l.minimize()}`];
  }));
}
const moment = new Date(instants[2]);
for (const locale of ['en-US', 'zh', 'en-u-hc-h23']) {
  console.log(show([
    moment.toLocaleString(locale, utc()), moment.toLocaleDateString(locale, utc()), moment.toLocaleTimeString(locale, utc()), moment.toLocaleDateString(locale, utc(hm)),
    (1234.5).toLocaleString(locale, usd), 12345n.toLocaleString(locale), [1e3, null, 2e3].toLocaleString(locale, usd), 'a2'.localeCompare('a10', locale, { numeric: true }),
    Intl.DateTimeFormat(locale).resolvedOptions().locale, Intl.NumberFormat.supportedLocalesOf([locale]),
  ]));
}
