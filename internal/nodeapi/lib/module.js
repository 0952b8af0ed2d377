// https://nodejs.org/api/module.html
const builtinModules = [...binding.builtinNames()];

return {
  builtinModules,
  isBuiltin: (name) => builtinModules.includes(name.replace(/^node:/, '')),
  createRequire: (file) => binding.createRequire(binding.pathOf(String(file))),
};
