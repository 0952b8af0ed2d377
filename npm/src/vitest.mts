import { expect } from 'vitest';
import { type Matchers as Ours, matchers } from './index.mjs';

declare module 'vitest' {
  interface Assertion<T> extends Ours {}
}

expect.extend(matchers);
