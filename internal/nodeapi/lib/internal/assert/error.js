// https://nodejs.org/api/assert.html#class-assertassertionerror
const { diff } = library('internal/util/diff');

const show = (value) => binding.inspect(value, { compact: false, sorted: true, depth: 1000, maxArrayLength: null });
const isObject = (value) => Object(value) === value;

// How many unchanged lines are kept after a change.
const context = 5;

// Each run of unchanged lines is cut short. A line that differs only by its comma is unchanged.
function changedLines(actual, expected) {
  const sides = { 1: actual.split('\n').values(), [-1]: expected.split('\n').values() };
  const bare = (text) => text.split('\n').map((line) => line.replace(/,$/, ''));
  const lines = [];
  let [same, skipped] = [[], false];
  for (const [mark] of diff(bare(actual), bare(expected))) {
    if (mark === 0) {
      const [one, other] = [sides[1].next().value, sides[-1].next().value];
      same.push(`  ${one.endsWith(',') ? one : other}`);
      continue;
    }
    if (same.length > context + 2) [same, skipped] = [[...same.slice(0, context), '...', same.at(-1)], true];
    lines.push(...same.splice(0), `${mark > 0 ? '+' : '-'} ${sides[mark].next().value}`);
  }
  return `${skipped ? '... Skipped lines\n' : ''}\n${[...lines, ...same.slice(0, context)].join('\n')}`;
}

function difference(title, actual, expected, custom) {
  const [a, b] = [show(actual), show(expected)];
  if (a === b) return `${custom ?? 'Values have same structure but are not reference-equal:'}\n\n${a}\n`;
  const heading = `${custom ?? title}\n+ actual - expected\n`;
  if (`${a}${b}`.includes('\n') || (isObject(actual) && isObject(expected))) return `${heading}${changedLines(a, b)}\n`;
  const texts = [actual, expected].filter((value) => typeof value === 'string').length;
  if (a.length + b.length - 2 * texts <= 12 && (actual !== 0 || expected !== 0)) return `${custom ?? title}\n\n${a} !== ${b}\n`;
  const at = texts === 2 && a.length + b.length <= 80 ? [...a].findIndex((letter, i) => letter !== b[i]) : 0;
  return `${heading}\n+ ${a}\n- ${b}\n${at > 2 ? `${' '.repeat(at + 2)}^\n` : ''}`;
}

function sameness(title, actual) {
  const text = show(actual);
  if (text.includes('\n')) return `${title}\n\n${text}\n`;
  return title + (text.length > 5 ? '\n\n' : ' ') + text;
}

// These show the difference even under a message of the script's own.
const differences = {
  strictEqual: (a, b) => (isObject(a) && isObject(b) ? 'Expected "actual" to be reference-equal to "expected":' : 'Expected values to be strictly equal:'),
  deepStrictEqual: () => 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: () => 'Expected values to be partially and strictly deep-equal:',
};

function describe({ actual, expected, operator, message }) {
  if (Object.hasOwn(differences, operator)) return difference(differences[operator](actual, expected), actual, expected, message);
  if (message != null) return String(message);
  const [a, b] = [show(actual), show(expected)];
  switch (operator) {
    case 'notStrictEqual':
      return sameness(isObject(actual) ? 'Expected "actual" not to be reference-equal to "expected":' : 'Expected "actual" to be strictly unequal to:', actual);
    case 'notDeepStrictEqual':
      return sameness('Expected "actual" not to be strictly deep-equal to:', actual);
    case 'deepEqual':
      return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
    case 'notDeepEqual':
      if (a === b) return `Expected "actual" not to be loosely deep-equal to:\n\n${a}`;
      return `Expected values not to be loosely deep-equal:\n\n${a}\n\nshould not loosely deep-equal\n\n${b}`;
    default:
      return `${a} ${operator} ${b}`;
  }
}

class AssertionError extends Error {
  constructor(options) {
    super(describe(options));
    const { actual, expected, operator, message } = options;
    const stack = String(this.stack).replace(/^\w+/, 'AssertionError [ERR_ASSERTION]');
    Object.assign(this, { generatedMessage: message == null, code: 'ERR_ASSERTION', actual, expected, operator, diff: 'simple' });
    Object.defineProperties(this, { name: { value: 'AssertionError', writable: true, configurable: true }, stack: { value: stack, writable: true, configurable: true } });
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

module.exports = { AssertionError, difference };
