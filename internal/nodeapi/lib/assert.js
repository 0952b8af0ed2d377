// https://nodejs.org/api/assert.html
const { AssertionError, difference } = library('internal/assert/error');
const { looselyEqual, deeplyEqual } = library('internal/util/equality');
const { invalid, received } = library('internal');
const { inspect } = binding;

// Throws the script's own error if it gave one. usual is the message if it gave none.
function failWith(message, usual, facts) {
  if (message instanceof Error) throw message;
  throw Object.assign(new AssertionError({ ...facts, message: message ?? usual }), { generatedMessage: message == null });
}

// Returns the text of the call that the script is making, as far as its line goes.
function callText() {
  const [line, column] = binding.natives.Util().callSite();
  const start = line.slice(0, column).search(/[\w$.]*$/);
  let depth = 0;
  for (const { 0: part, index } of line.slice(start).matchAll(/(["'`])(?:\\.|(?!\1).)*\1|[()]/g)) {
    depth += (part === '(') - (part === ')');
    if (depth === 0) return line.slice(start, start + index + 1);
  }
  return line.slice(start).trimEnd();
}

const truthy = () => function ok(...args) {
  if (args[0]) return;
  const text = callText();
  const usual = args.length === 0 ? 'No value argument passed to `assert.ok()`' : text ? `The expression evaluated to a falsy value:\n\n  ${text}\n` : undefined;
  failWith(args[1], usual, { actual: args[0], expected: true, operator: '==' });
};

const comparing = (operator, holds) => (...args) => {
  if (args.length < 2) throw binding.error('TypeError', 'ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified');
  const [actual, expected, message] = args;
  if (!holds(actual, expected)) failWith(message, undefined, { actual, expected, operator });
};

const mismatch = (pattern, text) => `The input did not match the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`;

const matching = (operator, wanted) => (actual, expected, message) => {
  if (!(expected instanceof RegExp)) throw invalid('regexp', 'an instance of RegExp', expected);
  const facts = { actual, expected, operator };
  if (typeof actual !== 'string') failWith(message, `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`, facts);
  if (expected.test(actual) === wanted) return;
  failWith(message, wanted ? mismatch(expected, actual) : `The input was expected to not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`, facts);
};

// Says how an error falls short of a class, a pattern, a function or an object of properties, if it does.
function shortfall(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error)) ? '' : mismatch(expected, String(error));
  if (typeof expected !== 'function') return propertyShortfall(error, expected);
  if (expected.prototype && error instanceof expected) return '';
  if (expected === Error || expected.prototype instanceof Error) {
    const got = error instanceof Error ? `"${error.constructor.name}"\n\nError message:\n\n${error.message}` : `"${inspect(error)}"`;
    return `The error is expected to be an instance of "${expected.name}". Received ${got}`;
  }
  const verdict = expected.call({}, error);
  if (verdict === true) return '';
  const caught = error instanceof Error ? `\n\nCaught error:\n\n${error}` : '';
  return `The ${expected.name ? `"${expected.name}" ` : ''}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

function propertyShortfall(error, expected) {
  class Comparison {}
  const [has, wants] = [new Comparison(), new Comparison()];
  for (const key of [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])]) {
    if (key in Object(error)) has[key] = error[key];
    wants[key] = expected[key] instanceof RegExp && typeof has[key] === 'string' && expected[key].test(has[key]) ? has[key] : expected[key];
  }
  return deeplyEqual('strict', has, wants) ? '' : difference('Expected values to be strictly deep-equal:', has, wants);
}

// An outcome is { error } if the code failed, and otherwise null. The expected error may be left out.
const readExpectation = (rest) => (typeof rest[0] === 'string' ? [undefined, rest[0]] : rest);
const ending = (message) => (message ? `: ${message}` : '.');

function wantFailure(operator, noun, outcome, rest) {
  const [expected, message] = readExpectation(rest);
  if (!outcome) failWith(`Missing expected ${noun}${expected?.name ? ` (${expected.name})` : ''}${ending(message)}`, '', { expected, operator });
  const fault = expected && shortfall(outcome.error, expected);
  if (fault) failWith(message, fault, { actual: outcome.error, expected, operator });
}

function wantSuccess(operator, noun, outcome, rest) {
  if (!outcome) return;
  const [expected, message] = readExpectation(rest);
  if (expected && shortfall(outcome.error, expected)) throw outcome.error;
  failWith(`Got unwanted ${noun}${ending(message)}\nActual message: "${outcome.error?.message}"`, '', { actual: outcome.error, expected, operator });
}

function attempt(fn) {
  if (typeof fn !== 'function') throw invalid('fn', 'of type function', fn);
  try {
    fn();
    return null;
  } catch (error) {
    return { error };
  }
}

async function settle(given) {
  const promise = typeof given === 'function' ? given() : given;
  if (typeof promise?.then !== 'function') {
    if (promise === given) throw invalid('promiseFn', 'of type function or an instance of Promise', given);
    throw binding.error('TypeError', 'ERR_INVALID_RETURN_VALUE', `Expected instance of Promise to be returned from the "promiseFn" function but got ${received(promise)}.`);
  }
  try {
    await promise;
    return null;
  } catch (error) {
    return { error };
  }
}

const assert = truthy();
const strict = truthy();
const members = {
  AssertionError,
  ok: assert,
  strict,
  fail: (message) => failWith(message, 'Failed', { operator: 'fail' }),
  equal: comparing('==', looselyEqual),
  notEqual: comparing('!=', (a, b) => !looselyEqual(a, b)),
  strictEqual: comparing('strictEqual', Object.is),
  notStrictEqual: comparing('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepEqual: comparing('deepEqual', (a, b) => deeplyEqual('loose', a, b)),
  notDeepEqual: comparing('notDeepEqual', (a, b) => !deeplyEqual('loose', a, b)),
  deepStrictEqual: comparing('deepStrictEqual', (a, b) => deeplyEqual('strict', a, b)),
  notDeepStrictEqual: comparing('notDeepStrictEqual', (a, b) => !deeplyEqual('strict', a, b)),
  partialDeepStrictEqual: comparing('partialDeepStrictEqual', (a, b) => deeplyEqual('partial', a, b)),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),
  throws: (fn, ...rest) => wantFailure('throws', 'exception', attempt(fn), rest),
  doesNotThrow: (fn, ...rest) => wantSuccess('doesNotThrow', 'exception', attempt(fn), rest),
  rejects: async (promise, ...rest) => wantFailure('rejects', 'rejection', await settle(promise), rest),
  doesNotReject: async (promise, ...rest) => wantSuccess('doesNotReject', 'rejection', await settle(promise), rest),
  ifError(actual) {
    if (actual == null) return;
    const what = typeof actual.message === 'string' ? actual.message || actual.constructor.name : inspect(actual);
    failWith(`ifError got unwanted exception: ${what}`, '', { actual, expected: null, operator: 'ifError' });
  },
};

Object.assign(strict, members, {
  equal: members.strictEqual, notEqual: members.notStrictEqual, deepEqual: members.deepStrictEqual, notDeepEqual: members.notDeepStrictEqual,
});
module.exports = Object.assign(assert, members);
