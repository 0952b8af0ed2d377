// ES modules import built-in and CommonJS ones, and import() takes only microtasks.
import { readFileSync } from 'node:fs';
import path from 'path';
import { fileURLToPath } from 'node:url';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import legacy, { answer } from './support/legacy.cjs';

console.log(answer, legacy === createRequire(import.meta.url)('./support/legacy.cjs'), typeof require);
console.log(path.basename(fileURLToPath(import.meta.url)), readFileSync(new URL('./support/lines.txt', import.meta.url)).length);
process.nextTick(() => console.log('tick'));
(async () => { for (let i = 0; i < 12; i++) { await 0; console.log(i); } })();
const state = await import('./support/state.mjs');
state.bump();
console.log(state);
await sleep(5);
process.nextTick(() => console.log('tick after a sleep'));
await import('./support/none.mjs').catch((error) => console.log(error.code));
process.on('exit', () => console.log('exit'));
await new Promise(() => {});
