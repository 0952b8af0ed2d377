#!/usr/bin/env node
// Runs tests of the language, from test262, in frameloop. Node 24 passes every one that is listed.
//   test262.mjs [--at-least PERCENT] --tests DIR BINARY [PATH-PREFIX...]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { scratch } from '../recorder/cases.mjs';
import { frameloop, inParallel } from '../recorder/run.mjs';
import { PASSED, scriptFor } from './test262-stage.mjs';

const { values: flags, positionals: [binary, ...prefixes] } = parseArgs({
  allowPositionals: true,
  options: {
    'at-least': { type: 'string', default: '100' },
    tests: { type: 'string' },
  },
});

const all = fs.readFileSync(new URL('test262.txt', import.meta.url), 'utf8').trim().split('\n');
const tests = all.filter((t) => !prefixes.length || prefixes.some((p) => t.startsWith(p)));

const faults = await inParallel(tests, async (test) => {
  const dir = scratch();
  fs.writeFileSync(path.join(dir, 'test.js'), scriptFor(flags.tests, test));
  fs.writeFileSync(path.join(dir, 'test.html'), '<script src="test.js"></script>');
  const { lines, failure } = await frameloop(binary, ['run', path.join(dir, 'test.html')]);
  fs.rmSync(dir, { recursive: true });
  return lines.at(-1) === PASSED ? '' : `${test}: ${lines.at(-1) ?? failure}`.slice(0, 300);
});
for (const fault of faults.filter(Boolean)) console.log(fault);
const passed = faults.filter((fault) => !fault).length;
console.log(`${passed} passed, ${tests.length - passed} failed`);
process.exitCode = passed > 0 && 100 * passed >= flags['at-least'] * tests.length ? 0 : 1;
