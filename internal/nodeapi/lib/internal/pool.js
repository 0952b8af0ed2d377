// Work that takes time: on the loop's own thread, or on one of the pool's. Costs are in nanoseconds.
const { compute, spend } = binding.natives.Pool();

// An arrow function with no second parameter cannot see a result, so real time need not go on computing one.
const isBlind = (callback) => /^(async\s*)?(\w+|\(\s*\w*\s*\))\s*=>/.test(Function.prototype.toString.call(callback));

// Makes name and nameSync from plan, which checks the arguments and returns { cost, result }.
function bothForms(module, name, plan) {
  return {
    [name](...args) {
      const callback = binding.callback(args.pop());
      const { cost, result } = plan(...args);
      compute(`${module}.${name}`, callback, cost, () => callback(null, isBlind(callback) ? undefined : result()));
    },
    [`${name}Sync`](...args) {
      const { cost, result } = plan(...args);
      spend(cost);
      return result();
    },
  };
}

module.exports = { compute, spend, bothForms };
