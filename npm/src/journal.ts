import { Child } from './child.js';
import type { Reply, Request, Status } from './protocol.js';
import { say } from './words.js';

/** A program that is open in a child. */
export class Instance {
  constructor(
    readonly child: Child,
    readonly id: number,
  ) {}

  send(request: Request): Promise<Reply | undefined> {
    return this.child.send({ ...request, program: this.id });
  }
}

/**
 * All that has been done to a program. The same requests always give the same run, so it can be made again:
 * in a new child, when another test has crashed the old one, or with every step recorded, for a report.
 */
export class Journal {
  status: Status = { now: 0, events: 0, idle: false, exit: 0 };
  readonly #entries: Request[] = [];

  constructor(readonly config: object) {}

  add(request: Request, reply: Reply): void {
    if (!reply.status) return; // it did not reach the program
    const onlyReads = request.op === 'seek' || (request.op === 'query' && request.selector === undefined);
    if (!onlyReads) this.#entries.push(JSON.parse(JSON.stringify(request))); // a copy, which the test cannot change
    this.status = reply.status;
  }

  /** Opens the program, and brings it to where it was. It throws if that cannot be done. */
  async replay(test: { search?: number; report?: boolean } = {}): Promise<Instance> {
    const child = Child.get();
    const instance = new Instance(child, child.nextId);
    const replies = await Promise.all([child.send({ op: 'open', config: this.config, test, statements: test.report }), ...this.#entries.map((entry) => instance.send(entry))]);
    const failure = replies[0]?.error ?? replies.find((reply) => reply?.error?.fatal)?.error;
    if (failure) throw new Error(failure.text);
    if (!child.alive) return this.replay({ report: test.report });
    if (this.#entries.length > 0 && replies.at(-1)?.status?.now !== this.status.now) {
      await instance.send({ op: 'close' });
      throw new Error(say.diverged);
    }
    return instance;
  }

  toJSON(): object {
    return [this.config, this.#entries];
  }
}
