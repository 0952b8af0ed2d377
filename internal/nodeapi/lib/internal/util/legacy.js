// The tests of type that Node 10's util has, and Node 24's has dropped.
const { isDate, isRegExp } = library('util/types');

module.exports = {
  ...Object.fromEntries(['Boolean', 'Number', 'String', 'Symbol', 'Undefined', 'Function'].map((type) => [`is${type}`, (value) => typeof value === type.toLowerCase()])),
  isDate,
  isRegExp,
  isBuffer: (value) => Buffer.isBuffer(value),
  isError: (value) => value instanceof Error,
  isNull: (value) => value === null,
  isNullOrUndefined: (value) => value == null,
  isObject: (value) => typeof value === 'object' && value !== null,
  isPrimitive: (value) => Object(value) !== value,
};
