// https://nodejs.org/api/util.html#utilparseargsconfig
const refusal = (code, message) => binding.error('TypeError', `ERR_PARSE_ARGS_${code}`, message);

function* tokensOf(args, options) {
  const takesValue = (name) => Object.hasOwn(options, name) && options[name].type === 'string';
  let index = 0;
  // An option that needs a value and has none of its own takes the next argument.
  const option = (name, rawName, inline) => {
    const token = { kind: 'option', name, rawName, index, value: inline, inlineValue: inline === undefined ? undefined : true };
    return inline === undefined && takesValue(name) && index + 1 < args.length ? { ...token, value: args[++index], inlineValue: false } : token;
  };
  for (let plain = false; index < args.length; index++) {
    const arg = args[index];
    if (plain || !/^-./s.test(arg)) {
      yield { kind: 'positional', index, value: arg };
    } else if (arg === '--') {
      plain = true;
      yield { kind: 'option-terminator', index };
    } else if (arg.startsWith('--')) {
      const [, name, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(arg);
      yield option(name, `--${name}`, inline);
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = Object.keys(options).find((long) => options[long].short === arg[at]) ?? arg[at];
        yield option(name, `-${arg[at]}`, (takesValue(name) && arg.slice(at + 1)) || undefined);
        if (takesValue(name)) break;
      }
    }
  }
}

function checkOption({ name, rawName, value, inlineValue }, known, allowPositionals) {
  if (!known) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- "${rawName}"`;
    throw refusal('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? advice : ''}`);
  }
  const spellings = `${known.short ? `-${known.short}, ` : ''}--${name}`;
  if (known.type === 'boolean' && value !== undefined) throw refusal('INVALID_OPTION_VALUE', `Option '${spellings}' does not take an argument`);
  if (known.type === 'string' && value === undefined) throw refusal('INVALID_OPTION_VALUE', `Option '${spellings} <value>' argument missing`);
  if (inlineValue === false && /^-./s.test(value)) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    throw refusal('INVALID_OPTION_VALUE', `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\nTo specify an option argument starting with a dash use ${example}.`);
  }
}

function parseArgs({ args = process.argv.slice(2), options = {}, strict = true, allowPositionals = !strict, allowNegative, tokens: wantsTokens } = {}) {
  for (const [name, { type }] of Object.entries(options)) {
    if (type !== 'string' && type !== 'boolean') throw library('internal').invalid(`options.${name}.type`, "('string|boolean')", type);
  }
  const tokens = [...tokensOf(args, options)];
  const [values, positionals] = [Object.create(null), []];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      if (!allowPositionals) throw refusal('UNEXPECTED_POSITIONAL', `Unexpected argument '${token.value}'. This command does not take positional arguments`);
      positionals.push(token.value);
    } else if (token.kind === 'option') {
      const negated = !!allowNegative && token.name.startsWith('no-') && token.value === undefined;
      if (negated) token.name = token.name.slice(3);
      const known = Object.hasOwn(options, token.name) && options[token.name];
      if (strict) checkOption(token, known, allowPositionals);
      const value = token.value ?? !negated;
      if (!known.multiple) values[token.name] = value;
      else if (values[token.name]) values[token.name].push(value);
      else values[token.name] = [value];
    }
  }
  for (const [name, option] of Object.entries(options)) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
