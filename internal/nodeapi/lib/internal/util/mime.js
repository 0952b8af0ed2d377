// https://nodejs.org/api/util.html#class-utilmimetype
const token = "[!#$%&'*+.^_`|~\\w-]+";
const isToken = (text) => new RegExp(`^${token}$`).test(text);

class MIMEParams {
  #values = new Map();

  get(name) {
    return this.#values.get(name) ?? null;
  }

  has(name) {
    return this.#values.has(name);
  }

  set(name, value) {
    this.#values.set(String(name), String(value));
  }

  delete(name) {
    this.#values.delete(name);
  }

  toString() {
    return [...this].map(([name, value]) => `${name}=${isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`}`).join(';');
  }

  toJSON() {
    return this.toString();
  }

  static {
    for (const name of ['entries', 'keys', 'values', Symbol.iterator]) {
      MIMEParams.prototype[name] = function () {
        return this.#values[name]();
      };
    }
  }
}

class MIMEType {
  #params = new MIMEParams();

  constructor(input) {
    const [, type, subtype, rest] = new RegExp(`^\\s*(${token})/(${token})\\s*(;.*)?$`, 's').exec(input) ?? [];
    if (!type) throw binding.error('TypeError', 'ERR_INVALID_MIME_SYNTAX', `The MIME syntax for a type in "${input}" is invalid`);
    this.type = type.toLowerCase();
    this.subtype = subtype.toLowerCase();
    for (const [, name, quoted, bare] of (rest ?? '').matchAll(/;\s*([^;=]*)=(?:"((?:\\.|[^"\\])*)"?[^;]*|([^;]*))/g)) {
      const value = quoted?.replace(/\\(.)/g, '$1') ?? (bare.trimEnd() || null);
      if (value !== null && isToken(name) && !this.#params.has(name.toLowerCase())) this.#params.set(name.toLowerCase(), value);
    }
  }

  get essence() {
    return `${this.type}/${this.subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    return [this.essence, String(this.#params)].filter(Boolean).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEType, MIMEParams };
