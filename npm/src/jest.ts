import type {} from 'expect';
import { type Matchers as Ours, matchers } from './index.js';

declare module 'expect' {
  interface Matchers<R, T> extends Ours {}
}

declare global {
  namespace jest {
    interface Matchers<R> extends Ours {}
  }
}

Reflect.get(globalThis, 'expect').extend(matchers);
