#!/usr/bin/env node
// Times workloads.js in Chromium and on frameloop's virtual clock, and prints the table in docs/clock.md.
// It fails unless each pair is within a factor of three. CHROMIUM names the browser if it is not on PATH.
//   run.mjs BINARY
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const RUNS = 25; // the least of which is of optimised code, and undisturbed
const workloads = fs.readFileSync(new URL('workloads.js', import.meta.url), 'utf8');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'calibration-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));

function times(script, program, ...args) {
  const page = path.join(dir, 'page.html');
  fs.writeFileSync(page, `<!doctype html><script>${workloads};${script}</script>`);
  const { stdout, stderr, error } = spawnSync(program, [...args, page], { encoding: 'utf8', timeout: 300_000 });
  const found = [...`${stdout}${stderr}`.matchAll(/took ([\d.e-]+) ([^"\n]+)/g)];
  if (error || !`${stdout}${stderr}`.includes('all measured')) throw new Error(`${program} failed: ${error ?? stderr}`);
  return new Map(found.map(([, took, name]) => [name, Number(took)]));
}

const model = times(`measure(1).then(() => console.log('all measured'))`, process.argv[2], 'run');
const real = times(`measure(${RUNS}).then(() => console.log('all measured')).finally(close)`, process.env.CHROMIUM ?? 'chromium',
  '--headless', '--enable-logging=stderr', '--disable-background-networking', '--disable-component-update', `--user-data-dir=${dir}/profile`,
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []));

console.log('| Workload | Chromium, ms | frameloop, ms | Ratio |\n|---|--:|--:|--:|');
for (const [name, took] of real) {
  const ratio = model.get(name) / took;
  console.log(`| ${name} | ${took.toFixed(1)} | ${model.get(name).toFixed(1)} | ${ratio.toFixed(1)} |`);
  if (!(ratio >= 1 / 3 && ratio <= 3)) process.exitCode = 1;
}
