import 'vitest'; // kept in the declarations, which augment it
import { expect } from 'vitest';
import { type Matchers as Ours, matchers } from './index.mjs';

declare module 'vitest' {
  interface Matchers<T> extends Ours {}
}

expect.extend(matchers);
