import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { binaryPath } from './binary.js';
import { type Reply, type Request, version } from './protocol.js';
import { language, say } from './words.js';

let current: Child | undefined;

/** The process that runs this test file's pages. It never keeps Node alive while it is idle, and ends when Node does. */
export class Child {
  /** Returns the running child, or starts one. */
  static get(): Child {
    if (!current?.alive) current = new Child();
    return current;
  }

  static async end(): Promise<void> {
    if (!current?.alive) return;
    const child = current;
    child.#hold(true);
    await new Promise((resolve) => child.#process.once('close', resolve) && child.#stop());
  }

  alive = true;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<number, (reply: Reply | undefined) => void>();
  readonly #kill = () => void this.#process.kill('SIGKILL');
  #lastId = 0;
  #stderr = '';

  private constructor() {
    const child = spawn(binaryPath(), ['session'], { windowsHide: true });
    this.#process = child;
    createInterface({ input: child.stdout }).on('line', (line) => this.#receive(JSON.parse(line)));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(0, 16_000); // the cause comes first
    });
    child.stdin.on('error', () => {}); // 'close' follows, and knows more
    child.on('error', (error) => this.#died(error.message));
    child.on('close', (status, signal) => this.#died(/^(fatal error|panic|frameloop): .*/m.exec(this.#stderr)?.[0] ?? signal ?? `status ${status}`));
    process.once('exit', this.#kill);
  }

  /** The id that the next request will have. */
  get nextId(): number {
    return this.#lastId + 1;
  }

  /** Resolves to undefined if the child has died of another request. */
  send(request: Request): Promise<Reply | undefined> {
    if (!this.alive) return Promise.resolve(undefined);
    const line = JSON.stringify({ version, id: this.nextId, lang: language, ...request });
    return new Promise((resolve) => {
      this.#waiting.set(++this.#lastId, resolve);
      this.#hold(true);
      this.#process.stdin.write(`${line}\n`);
    });
  }

  #receive(reply: Reply): void {
    this.#waiting.get(reply.id)?.(reply);
    this.#waiting.delete(reply.id);
    if (reply.error?.fatal) this.#stop();
    else if (this.alive && this.#waiting.size === 0) this.#hold(false);
  }

  /** Requests are answered in order, so the first that waits is the one to blame. */
  #died(cause: string): void {
    const [id = 0] = this.#waiting.keys();
    this.#receive({ id, error: { text: say.crashed(cause), fatal: true } });
  }

  #stop(): void {
    this.alive = false;
    this.#kill();
    process.off('exit', this.#kill);
    for (const resolve of this.#waiting.values()) resolve(undefined);
    this.#waiting.clear();
  }

  #hold(held: boolean): void {
    const { stdin, stdout, stderr } = this.#process;
    for (const handle of [this.#process, stdin as Socket, stdout as Socket, stderr as Socket]) held ? handle?.ref() : handle?.unref();
  }
}
