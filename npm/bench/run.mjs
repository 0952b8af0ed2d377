// Measures the package's speed. Run it in a copy of npm/example that has frameloop installed, and also
// jsdom and @testing-library/react. It writes two test files there.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const { open } = createRequire(resolve('package.json'))('frameloop');
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const html = `<button>Save</button><p></p><script>document.querySelector('button').onclick = () => document.querySelector('p').append('Saving…')</script>`;
const times = [];
for (let round = 0; round < 500; round++) {
  const began = performance.now();
  const page = await open({ html });
  await page.click('button');
  await page.nextFrame();
  times.push(performance.now() - began);
  await page.close();
}
console.log(`Open, click and a frame: a median of ${median(times.slice(100)).toFixed(2)} ms`);

const files = {
  'Counter.tsx': `import { useState } from 'react';
    export function Counter() { const [n, setN] = useState(0); return <button onClick={() => setN(n + 1)}>Count {n}</button>; }`,
  'main.tsx': `import { createRoot } from 'react-dom/client'; import { Counter } from './Counter';
    createRoot(document.getElementById('root')).render(<Counter />);`,
  'frameloop.test.ts': `import { open } from 'frameloop'; import { expect, test } from 'vitest';
    test('counts', async () => {
      const page = await open('bench/main.tsx');
      await page.getByRole('button').click();
      expect(await page.text('button')).toBe('Count 1');
    });`,
  'jsdom.test.tsx': `// @vitest-environment jsdom
    import { fireEvent, render, screen } from '@testing-library/react'; import { expect, test } from 'vitest'; import { Counter } from './Counter';
    test('counts', () => {
      render(<Counter />);
      fireEvent.click(screen.getByRole('button'));
      expect(screen.getByRole('button').textContent).toBe('Count 1');
    });`,
};
mkdirSync('bench', { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(`bench/${name}`, text);

const runs = { 'frameloop.test.ts': [], 'jsdom.test.tsx': [] };
for (let round = 0; round < Number(process.argv[2] ?? 7); round++) {
  for (const [file, results] of Object.entries(runs)) {
    const began = performance.now();
    const { status, stderr } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', `bench/${file}`], { encoding: 'utf8' });
    if (status !== 0) throw new Error(stderr);
    results.push(performance.now() - began);
  }
}
for (const [file, results] of Object.entries(runs)) console.log(`All of Vitest on ${file}: a median of ${median(results).toFixed(0)} ms`);
