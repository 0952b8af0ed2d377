import { refuseOthers } from './options.js';
import type { Program } from './program.js';
import type { WaitOptions } from './types.js';
import { say } from './words.js';

export interface Wait<T> {
  /** What the last look gave. */
  value: T;
  /** Why the wait ended, if the condition never held. */
  gaveUp?: string;
}

/** Lets virtual time pass, with a look about once a frame, until a condition holds. */
export async function waitUntil<T>(program: Program, look: () => Promise<T>, holds: (value: T) => boolean, options: WaitOptions = {}): Promise<Wait<T>> {
  const { timeout = 10_000, ...others } = options;
  refuseOthers('This wait', others);
  for (let waited = 0; ; ) {
    const value = await look();
    if (holds(value)) return { value };
    if (waited >= timeout) return { value, gaveUp: program.status.idle ? say.rested(program.status.now.toFixed(1)) : say.timedOut(timeout) };
    waited += (await program.do({ op: 'linger' })).waited ?? 0;
  }
}
