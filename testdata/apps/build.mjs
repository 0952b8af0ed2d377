#!/usr/bin/env node
// Bundles each app into OUT, beside its page and its recording, ready for testdata/recorder/check.mjs.
//   build.mjs OUT [SOURCE-FOLDER]
// The libraries are installed once, under ~/.cache/frameloop-apps. The sources are copied to src/ there,
// where they can also be run unbundled. DEV=1 builds the libraries' development versions.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const read = (file) => fs.readFileSync(file, 'utf8');
const [out, sources = beside('src')] = process.argv.slice(2);
const home = path.join(os.homedir(), '.cache', 'frameloop-apps'), src = path.join(home, 'src');
const dev = Boolean(process.env.DEV);

function copy(from, to) {
  for (const name of fs.readdirSync(from, { recursive: true }).filter((n) => fs.statSync(path.join(from, n)).isFile())) {
    fs.mkdirSync(path.dirname(path.join(to, name)), { recursive: true });
    fs.writeFileSync(path.join(to, name), fs.readFileSync(path.join(from, name)));
  }
}

fs.rmSync(src, { recursive: true, force: true });
copy(sources, src);
if (!fs.existsSync(path.join(home, 'tools.mjs')) || read(path.join(home, 'package.json')) !== read(beside('package.json'))) {
  fs.writeFileSync(path.join(home, 'package.json'), read(beside('package.json')));
  execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--legacy-peer-deps'], { cwd: home, stdio: 'inherit' });
  fs.writeFileSync(path.join(home, 'tools.mjs'), `export { build } from 'esbuild';
export { compile as compileSvelte } from 'svelte/compiler';
export { compile as compileTailwind } from 'tailwindcss';`);
}
const { build, compileSvelte, compileTailwind } = await import(pathToFileURL(path.join(home, 'tools.mjs')));
const svelte = {
  name: 'svelte',
  setup: (b) => b.onLoad({ filter: /\.svelte$/ }, ({ path: file }) => ({ contents: compileSvelte(read(file), { css: 'injected' }).js.code })),
};

copy(path.join(src, 'support'), path.join(out, 'support'));
for (const page of fs.readdirSync(src).filter((f) => f.endsWith('.html'))) {
  const name = path.basename(page, '.html');
  const file = (ext) => path.join(src, name + ext);
  for (const ext of ['.html', '.json']) fs.copyFileSync(file(ext), path.join(out, name + ext));
  await build({
    entryPoints: [['.js', '.jsx', '.ts'].map(file).find(fs.existsSync)],
    outfile: path.resolve(out, name + '.js'), bundle: true, format: 'esm', target: 'es2022', jsx: 'automatic',
    minify: !dev, sourcemap: true, logLevel: 'error', plugins: [svelte],
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false } },
    alias: { vue: 'vue/dist/vue.esm-bundler.js' }, absWorkingDir: home,
    define: {
      'process.env.NODE_ENV': dev || name === 'testing-library' ? '"development"' : '"production"',
      __VUE_OPTIONS_API__: 'true', __VUE_PROD_DEVTOOLS__: 'false', __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
    },
  });
  if (name === 'tailwind') {
    const css = await compileTailwind(read(path.join(home, 'node_modules/tailwindcss/index.css')));
    fs.writeFileSync(path.join(out, 'tailwind.css'), css.build((read(file('.html')) + read(file('.js'))).split(/[\s"']+/)));
  }
}
