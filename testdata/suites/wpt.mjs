#!/usr/bin/env node
// Runs Web Platform Tests in frameloop. A file holds when every subtest that Chromium passes, passes.
//   wpt.mjs [--at-least PERCENT] [--baseline FILE] --tests DIR BINARY [PATH-PREFIX...]
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { frameloop, inParallel } from '../recorder/run.mjs';
import { pageFor, stageWPT, subtests } from './wpt-stage.mjs';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const { values: flags, positionals: [binary, ...prefixes] } = parseArgs({
  allowPositionals: true,
  options: {
    'at-least': { type: 'string', default: '100' },
    tests: { type: 'string' },
    baseline: { type: 'string', default: beside('wpt-chromium.json') },
  },
});

const baseline = JSON.parse(fs.readFileSync(flags.baseline, 'utf8'));
const tests = Object.keys(baseline).filter((t) => !prefixes.length || prefixes.some((p) => t.startsWith(p)));
const root = stageWPT(flags.tests);

const faults = await inParallel(tests, async (test) => {
  const page = path.join(root, pageFor(root, test));
  const { lines, failure } = await frameloop(binary, ['run', '--root', root, '--for', '70s', page]);
  const results = subtests(lines);
  const { passes, fails } = baseline[test];
  const passed = results.filter((r) => r.passed && !fails.includes(r.name)).length;
  if (passed >= passes) return '';
  const first = results.find((r) => !r.passed && !fails.includes(r.name));
  return `${test}: ${passed}/${passes}: ${first ? `${first.name}: ${first.message}` : failure}`.slice(0, 300);
});
for (const fault of faults.filter(Boolean)) console.log(fault);
const passed = faults.filter((fault) => !fault).length;
console.log(`${passed} passed, ${tests.length - passed} failed`);
process.exitCode = passed > 0 && 100 * passed >= flags['at-least'] * tests.length ? 0 : 1;
