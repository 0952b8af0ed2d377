// https://nodejs.org/api/util.html
const { inspect, format, nextTick } = binding;
const custom = Symbol.for('nodejs.util.promisify.custom');
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

function checkOriginal(original) {
  if (typeof original !== 'function') throw library('internal').invalid('original', 'of type function', original);
}

function promisify(original) {
  checkOriginal(original);
  if (original[custom]) return original[custom];
  for (const name of ['setTimeout', 'setImmediate']) {
    if (original === library('timers')[name]) return library('timers/promises')[name];
  }
  const promisified = function (...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, value) => (error ? reject(error) : resolve(value)));
    });
  };
  return Object.defineProperties(promisified, { name: { value: original.name }, [custom]: { value: promisified } });
}
promisify.custom = custom;

function callbackify(original) {
  checkOriginal(original);
  return function (...args) {
    const callback = binding.callback(args.pop()).bind(this);
    const falsy = (reason) => Object.assign(binding.error('Error', 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
    original.apply(this, args).then((value) => nextTick(callback, null, value), (reason) => nextTick(callback, reason || falsy(reason)));
  };
}

function inherits(child, parent) {
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

function deprecate(original, message, code) {
  let warned = false;
  function deprecated(...args) {
    if (!warned) process.emitWarning(Object.assign(new Error(message), { name: 'DeprecationWarning' }, code && { code }));
    warned = true;
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  return Object.assign(deprecated, { prototype: original.prototype });
}

function debuglog(section, whenFirstUsed) {
  const name = section.toUpperCase();
  const patterns = (process.env.NODE_DEBUG ?? '').toUpperCase().split(',');
  const enabled = patterns.some((pattern) => new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`).test(name));
  const log = (...args) => void (enabled && process.stderr.write(`${name} ${process.pid}: ${format(...args)}\n`));
  let tell = whenFirstUsed;
  return Object.assign((...args) => {
    tell?.(Object.assign(log, { enabled }));
    tell = undefined;
    log(...args);
  }, { enabled });
}

const getSystemErrorMap = () => new Map(Object.entries(library('internal').errnos).map(([code, [number, text]]) => [-number, [code, text]]));
const systemError = (part) => (number) => getSystemErrorMap().get(number)?.[part] ?? `Unknown system error ${number}`;

async function aborted(signal) {
  if (!signal.aborted) return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
}

const util = {
  inspect, format, promisify, callbackify, inherits, deprecate, debuglog, aborted, getSystemErrorMap,
  debug: debuglog,
  isArray: Array.isArray,
  getSystemErrorName: systemError(0),
  getSystemErrorMessage: systemError(1),
  toUSVString: (text) => `${text}`.toWellFormed(),
  formatWithOptions: (options, ...args) => binding.natives.Util().formatWith(options, ...args),
  parseEnv: (text) => Object.fromEntries(Object.entries(binding.natives.Util().parseEnv(text)).sort()),
  isDeepStrictEqual: (a, b) => library('internal/util/equality').deeplyEqual('strict', a, b),
  diff: (a, b) => (a === b ? [] : library('internal/util/diff').diff([...a], [...b])),
  parseArgs: (config) => library('internal/util/parseargs').parseArgs(config),
  styleText: (...args) => library('internal/util/styles').styleText(...args),
  stripVTControlCharacters: (text) => library('internal/util/styles').stripVTControlCharacters(text),
};

// Departure: the option colors is ignored.
const defaultOptions = { depth: 2, colors: false, showHidden: false, sorted: false, maxArrayLength: 100, breakLength: binding.node10 ? 60 : 80, compact: binding.node10 || 3 };
const preferred = () => {
  binding.natives.Util().prefer(defaultOptions);
  return defaultOptions;
};
Object.defineProperty(inspect, 'defaultOptions', { get: preferred, set: (options) => Object.assign(preferred(), options) });

const lazily = (object, name, get) => Object.defineProperty(object, name, { get, enumerable: true, configurable: true });
lazily(inspect, 'colors', () => library('internal/util/styles').colors);
lazily(util, 'types', () => library('util/types'));
if (binding.node10) {
  Object.assign(util, library('internal/util/legacy'));
} else {
  for (const name of ['MIMEType', 'MIMEParams']) lazily(util, name, () => library('internal/util/mime')[name]);
  for (const name of ['TextEncoder', 'TextDecoder']) lazily(util, name, () => binding.interface(name));
}

module.exports = util;
