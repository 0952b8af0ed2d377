import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Journal } from './journal.js';
import { say } from './words.js';

/** Writes the page that steps through a run, and returns a line that says where. A run always gets the same file. */
export async function writeReport(journal: Journal, name: string): Promise<string> {
  const folder = process.env.FRAMELOOP_REPORTS || 'test-results/frameloop';
  if (folder === 'off') return '';
  try {
    const instance = await journal.replay({ report: true });
    const [reply] = await Promise.all([instance.send({ op: 'report' }), instance.send({ op: 'close' })]);
    if (!reply) return await writeReport(journal, name);
    if (reply.text === undefined) throw new Error(reply.error?.text);
    const digest = createHash('sha256').update(JSON.stringify(journal)).digest('hex').slice(0, 8);
    const file = resolve(folder, `${parse(name).name}-${digest}.html`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, reply.text);
    return say.report(pathToFileURL(file).href);
  } catch (error) {
    return say.noReport((error as Error).message); // the test's own failure matters more
  }
}
