// Makes Date's local time UTC, whatever the machine's zone.
return (Date) => {
  const { prototype, UTC, parse: parseLocal } = Date;
  const { toUTCString } = prototype;
  for (const unit of ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
    prototype[`get${unit}`] = prototype[`getUTC${unit}`];
    prototype[`set${unit}`] = prototype[`setUTC${unit}`];
  }
  prototype.getDay = prototype.getUTCDay;

  const written = (write) => function (locale, options) {
    const text = toUTCString.call(this);
    if (text === 'Invalid Date') return text;
    const [weekday, day, month, year, time] = text.replace(',', '').split(' ');
    return write({ date: this, weekday, day, month, year, time, options });
  };
  const day = (p) => `${p.weekday} ${p.month} ${p.day} ${p.year}`;
  const time = (p) => `${p.time} GMT+0000 (Coordinated Universal Time)`;
  // Departure: every locale is written as en-US, and hour12 is the only option.
  const localDay = (p) => `${p.date.getUTCMonth() + 1}/${Number(p.day)}/${p.year}`;
  const localTime = ({ date, time, options }) => {
    const hours = date.getUTCHours();
    return options?.hour12 === false ? time : `${hours % 12 || 12}${time.slice(2)} ${hours < 12 ? 'AM' : 'PM'}`;
  };
  Object.assign(prototype, {
    toString: written((p) => `${day(p)} ${time(p)}`),
    toDateString: written(day),
    toTimeString: written(time),
    toLocaleString: written((p) => `${localDay(p)}, ${localTime(p)}`),
    toLocaleDateString: written(localDay),
    toLocaleTimeString: written(localTime),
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
  Date.parse = parse;
  return { timeOf: (...args) => (args.length > 1 ? UTC(...args) : parse(args[0])), toString: prototype.toString };
};
