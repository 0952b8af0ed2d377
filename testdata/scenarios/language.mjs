// The language, where it takes more than one file or shows only in a command's output.
const legacy = {
  'p.ts': 'function seen(_: object, key: string) { console.log("decorated", key); }\nclass A { @seen m() {} }',
  'tsconfig.json': '{ "compilerOptions": { "experimentalDecorators": true } }',
};
const unused = { 'p.mts': 'import { n } from "./a.mts"; console.log("main");', 'a.mts': 'console.log("imported"); export const n: number = 1;' };

export default {
  'experimental decorators in a page': { files: legacy, args: ['run', 'p.ts'], prints: [/decorated m/] },
  'experimental decorators on Node': { files: legacy, args: ['run', 'p.ts', '--host', 'node'], prints: [/decorated m/] },
  'an unused import runs on Node': { files: unused, args: ['run', 'p.mts', '--host', 'node'], prints: [/imported\nmain/] },
  'import() in eval': {
    files: { 'p.mjs': 'console.log((await eval("import(\'./a.mjs\')")).n);', 'a.mjs': 'export const n = 7;' },
    args: ['run', 'p.mjs', '--host', 'node'],
    prints: [/^7$/m],
  },
  'a top-level await is one microtask': {
    files: { 'p.mjs': 'await 0;' },
    args: ['explain', 'p.mjs'],
    prints: [/^(?!(.*microtask: ){2}).*microtask: await/s],
  },
  'a timer is disposed of': {
    files: { 'p.js': '{ using t = setTimeout(() => console.log("fired")); } process.on("exit", () => console.log("exit"));' },
    args: ['run', 'p.js', '--host', 'node'],
    prints: [/^(?!.*fired).*exit/s],
  },
};
