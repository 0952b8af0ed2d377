// Writes and parses local time as UTC, whatever the machine's zone.
() => (DateType) => {
  const { prototype, UTC, parse: parseLocal } = DateType;
  const { toUTCString } = prototype;

  const written = (date, write) => {
    const text = toUTCString.call(date);
    if (text === 'Invalid Date') return text;
    const [weekday, day, month, year, time] = text.replace(',', '').split(' ');
    return write({ weekday, day, month, year, time });
  };
  const day = (p) => `${p.weekday} ${p.month} ${p.day} ${p.year}`;
  const time = (p) => `${p.time} GMT+0000 (Coordinated Universal Time)`;
  Object.assign(prototype, {
    toString() {
      return written(this, (p) => `${day(p)} ${time(p)}`);
    },
    toDateString() {
      return written(this, day);
    },
    toTimeString() {
      return written(this, time);
    },
    getTimezoneOffset() {
      return this.getTime() * 0 + 0;
    },
    getYear() {
      return this.getUTCFullYear() - 1900;
    },
    setYear(year) {
      return this.setUTCFullYear(year >= 0 && year < 100 ? Math.trunc(year) + 1900 : year);
    },
  });

  const { parse } = {
    parse(value) {
      const text = `${value}`;
      const hasZone = /^([+-]\d\d)?\d{4}(-\d\d){0,2}$|\dZ|\b(Z|GMT|UTC?|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?[+-]\d/i.test(text);
      return parseLocal(hasZone ? text : text + (/\dT\d/.test(text) ? 'Z' : ' GMT'));
    },
  };
  DateType.parse = parse;
  return { timeOf: (...args) => (args.length > 1 ? UTC(...args) : parse(args[0])), toString: prototype.toString };
};
