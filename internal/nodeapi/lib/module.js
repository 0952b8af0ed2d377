// https://nodejs.org/api/module.html
const builtinModules = [...binding.builtinNames()];

module.exports = {
  builtinModules,
  isBuiltin: (name) => builtinModules.includes(name.replace(/^node:/, '')),
  createRequire: (file) => binding.createRequire(binding.pathOf(String(file))),
};
