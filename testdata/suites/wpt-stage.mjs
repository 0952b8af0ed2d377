// Makes a folder of Web Platform Tests runnable: adds the harness and a reporter that prints results.
import fs from 'node:fs';
import path from 'node:path';
import { nodeModules, scratch } from '../recorder/cases.mjs';

const REPORTER = `setup({ output: false });
add_completion_callback((tests) => {
  for (const t of tests) console.log('WPT ' + JSON.stringify([t.status === t.PASS, t.name, t.message]));
});`;

export function stageWPT(source) {
  const root = scratch();
  for (const name of fs.readdirSync(source, { recursive: true })) {
    const from = path.join(source, name);
    if (fs.statSync(from).isFile()) write(path.join(root, name), fs.readFileSync(from));
  }
  const harness = path.join(nodeModules(), 'wpt-runner/testharness/testharness.js');
  write(path.join(root, 'resources/testharness.js'), fs.readFileSync(harness));
  write(path.join(root, 'resources/testharnessreport.js'), REPORTER);
  return root;
}

/** The page that runs a test, relative to root. A test that is a bare script gets a page around it. */
export function pageFor(root, test) {
  if (!test.endsWith('.js')) return test;
  const source = fs.readFileSync(path.join(root, test), 'utf8');
  const helpers = [...source.matchAll(/^\/\/ META: script=(.*)$/gm)].map((m) => m[1].trim());
  const tags = (urls) => urls.map((url) => `<script src="${url}"></script>`).join('\n');
  const page = test.replace(/\.js$/, '.html');
  write(path.join(root, page), `<!doctype html><meta charset=utf-8>
<script>self.GLOBAL = { isWindow: () => true, isWorker: () => false, isShadowRealm: () => false };</script>
${tags(['/resources/testharness.js', '/resources/testharnessreport.js', ...helpers])}
<div id=log></div>
${tags([path.basename(test)])}`);
  return page;
}

/** The reporter's lines as { passed, name, message }. */
export const subtests = (lines) => lines.filter((line) => line.startsWith('WPT ')).map((line) => {
  const [passed, name, message] = JSON.parse(line.slice(4));
  return { passed, name, message };
});

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}
