import { say } from './words.js';

/** Returns the path of the binary for this system. */
export function binaryPath(): string {
  const name = `@frameloop/${process.platform}-${process.arch}`;
  try {
    return process.env.FRAMELOOP_BINARY || require.resolve(`${name}/bin/frameloop${process.platform === 'win32' ? '.exe' : ''}`);
  } catch (cause) {
    throw new Error(say.noBinary(name), { cause });
  }
}
