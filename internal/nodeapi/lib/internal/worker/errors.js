// An uncaught error reaches the parent with its own properties, which a structured clone would drop.
const copies = (value) => {
  try {
    structuredClone(value);
    return true;
  } catch {
    return false;
  }
};

function dismantle(value) {
  if (!(value instanceof Error)) return { value: copies(value) ? value : binding.inspect(value) };
  const kind = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, Error].find((type) => value instanceof type).name;
  const keys = new Set(['name', 'stack', ...Object.getOwnPropertyNames(value)]);
  const properties = [...keys].filter((key) => copies(value[key]) && !(key === 'name' && value.name === kind));
  return { kind, properties: properties.map((key) => [key, value[key], Object.prototype.propertyIsEnumerable.call(value, key)]) };
}

function rebuild(parts) {
  if (typeof parts === 'string') return new Error(parts);
  if (!parts.kind) return parts.value;
  const error = new globalThis[parts.kind]();
  for (const [key, value, enumerable] of parts.properties) Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  return error;
}

module.exports = { dismantle, rebuild };
