// The context that AsyncLocalStorage keeps its stores in.
const { current, enter } = binding.natives.Context();

function within(context, fn, self, args) {
  const outer = current();
  enter(context);
  try {
    return Reflect.apply(fn, self, args);
  } finally {
    enter(outer);
  }
}

// Returns a function that calls fn in the present context.
function carry(fn) {
  const context = current();
  return function (...args) {
    return within(context, fn, this, args);
  };
}

module.exports = { current, enter, within, carry };
