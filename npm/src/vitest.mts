import { expect } from 'vitest';
import { type Matchers, matchers } from './index.mjs';

declare module 'vitest' {
  interface Assertion<T> extends Matchers {}
}

expect.extend(matchers);
