// biome-ignore-all lint/style/useNodejsImportProtocol: Node 10 runs it too
// Lists the built-in modules of the Node that runs it, one to a line, with their members. A function's name ends in ().
//   node testdata/recorder/members.cjs > internal/nodeapi/members/node.txt
process.removeAllListeners('warning');
for (const name of require('module').builtinModules.filter((each) => /^[a-z][\w/]*$/.test(each) && !/^(internal|v8\/|node-)/.test(each))) {
  let members = {};
  try {
    members = require(name);
  } catch (_unavailable) {} // such as trace_events, in some builds
  const keys = Object.keys(members).filter((key) => /^[a-z]\w*$/i.test(key));
  console.log([name, ...keys.map((key) => (typeof members[key] === 'function' ? `${key}()` : key))].join(' '));
}
