// The ES module is a front for the CommonJS one, so that a test that uses both has one child.
import { joinVitest } from './runner.js';

export type * from './index.js';
export { allOrders, expect, FrameloopError, matchers, open } from './index.js';

if ('__vitest_worker__' in globalThis) {
  try {
    joinVitest(await import('vitest'));
  } catch {
    // Outside the top of a test file there is nothing to join. Pages work all the same.
  }
}
