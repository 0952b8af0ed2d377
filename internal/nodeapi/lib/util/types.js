// https://nodejs.org/api/util.html#utiltypes
const { classOf } = binding.natives.Util();

const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);
const typedName = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag).get;

// Whether a built-in method takes the value as its own.
function accepts(method, value) {
  try {
    method.call(value);
    return true;
  } catch {
    return false;
  }
}

const types = {
  isNativeError: (value) => classOf(value) === 'Error',
  isBoxedPrimitive: (value) => classOf(value) === 'Boxed',
  isAnyArrayBuffer: (value) => classOf(value) === 'ArrayBuffer' || types.isSharedArrayBuffer(value),
  isArrayBuffer: (value) => classOf(value) === 'ArrayBuffer' && !types.isSharedArrayBuffer(value),
  isSharedArrayBuffer: (value) => tagOf(value) === 'SharedArrayBuffer',
  isArrayBufferView: ArrayBuffer.isView,
  isArgumentsObject: (value) => tagOf(value) === 'Arguments',
  isModuleNamespaceObject: (value) => tagOf(value) === 'Module',
  isAsyncFunction: (value) => typeof value === 'function' && /^Async(Generator)?Function$/.test(tagOf(value)),
  isGeneratorFunction: (value) => typeof value === 'function' && /^(Async)?GeneratorFunction$/.test(tagOf(value)),
  isGeneratorObject: (value) => /^(Async)?Generator$/.test(tagOf(value)),
  // Nothing here makes one of these.
  isExternal: () => false,
  isKeyObject: () => false,
  isCryptoKey: () => false,
};
for (const name of ['Date', 'RegExp', 'Map', 'Set', 'MapIterator', 'SetIterator', 'Promise', 'TypedArray', 'DataView', 'Proxy']) {
  types[`is${name}`] = (value) => classOf(value) === name;
}
for (const { name, prototype } of [Number, String, Boolean, BigInt, Symbol]) {
  types[`is${name}Object`] = (value) => classOf(value) === 'Boxed' && accepts(prototype.valueOf, value);
}
for (const { name, prototype } of [WeakMap, WeakSet]) {
  types[`is${name}`] = (value) => classOf(value) === 'Weak' && accepts(prototype.has, value);
}
for (const name of ['Int8', 'Uint8', 'Uint8Clamped', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float16', 'Float32', 'Float64', 'BigInt64', 'BigUint64']) {
  types[`is${name}Array`] = (value) => typedName.call(value) === `${name}Array`;
}

module.exports = types;
