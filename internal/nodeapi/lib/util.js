// https://nodejs.org/api/util.html
const { inspect, format, nextTick } = binding;
const custom = Symbol.for('nodejs.util.promisify.custom');
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

function promisify(original) {
  binding.callback(original);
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
  binding.callback(original);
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

function deprecate(original, message) {
  let warned = false;
  return function (...args) {
    if (!warned) process.emitWarning(message, 'DeprecationWarning');
    warned = true;
    return original.apply(this, args);
  };
}

module.exports = { inspect, format, promisify, callbackify, inherits, deprecate, types: { isPromise: binding.isPromise, isNativeError: Error.isError } };
