// Runs each scenario by itself, and prints the microtask at which each of its steps happened.
const scenarios = {
  start(log) {
    new ReadableStream({ start() { log('start'); }, pull() { log('pull'); } });
  },
  asyncStart(log) {
    new ReadableStream({ async start() {}, pull() { log('pull'); } });
  },
  pulls(log) {
    new ReadableStream({ pull(c) { log('pull'); c.enqueue(1); } }, { highWaterMark: 3 });
  },
  asyncPulls(log) {
    new ReadableStream({ async pull(c) { log('pull'); c.enqueue(1); } }, { highWaterMark: 3 });
  },
  async reads(log) {
    const reader = counting(log, 2).getReader();
    reader.closed.then(() => log('closed'));
    for (let i = 0; i < 3; i++) log(JSON.stringify(await reader.read()));
  },
  async cancel(log) {
    await new ReadableStream({ cancel() { log('cancel'); } }).cancel();
    await new ReadableStream({ async cancel() { log('cancel'); } }).cancel();
  },
  async iterate(log) {
    for await (const n of counting(log, 3)) log(n);
  },
  async iterateQueued(log) {
    for await (const n of filled(3)) log(n);
  },
  async leaveEarly(log) {
    for await (const n of counting(log, 9)) if (n) break;
  },
  async tee(log) {
    await Promise.all(counting(log, 2).tee().map(async (branch, i) => {
      for (const reader = branch.getReader(); !(await reader.read()).done;) log(`branch${i}`);
    }));
  },
  async writes(log) {
    const writer = sink(log).getWriter();
    writer.write('a').then(() => log('wrote'));
    writer.write('b').then(() => log('wrote'));
    writer.ready.then(() => log('ready'));
    writer.closed.then(() => log('closed'));
    await writer.close();
  },
  async asyncWrites(log) {
    const writer = new WritableStream({ async start() {}, async write() { log('write'); }, async close() { log('close'); } }).getWriter();
    await writer.write(1);
    await writer.write(2);
    await writer.close();
  },
  abort: (log) => sink(log).abort(),
  async transform(log) {
    const { readable, writable } = doubling(log);
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    writer.write(1).then(() => log('wrote'));
    writer.write(2).then(() => log('wrote'));
    writer.close().then(() => log('closed'));
    for (let i = 0; i < 3; i++) log((await reader.read()).value);
  },
  async identity(log) {
    const { readable, writable } = new TransformStream();
    writable.getWriter().write(1).then(() => log('wrote'));
    const reader = readable.getReader();
    log((await reader.read()).value);
    await reader.cancel();
  },
  transformCanceled: (log) => new TransformStream({ cancel() { log('cancel'); } }).readable.cancel(),
  async from(log) {
    for await (const n of ReadableStream.from?.([1, 2]) ?? []) log(n);
  },
  pipe: (log) => counting(log, 3).pipeTo(sink(log)),
  pipeQueued: (log) => filled(3).pipeTo(sink(log)),
  pipeRoomy: (log) => filled(3).pipeTo(sink(log, 9)),
  pipeEmpty: (log) => filled(0).pipeTo(sink(log)),
  pipeOpen: (log) => filled(1).pipeTo(sink(log), { preventClose: true }),
  pipeThrough: (log) => counting(log, 2).pipeThrough(doubling(log)).pipeTo(sink(log)),
  pipeFailingSource: (log) => new ReadableStream({ pull() { throw 'source'; } }).pipeTo(sink(log)),
  pipeFailingSink: (log) => counting(log, 9).pipeTo(new WritableStream({ write() { throw 'sink'; } })),
  pipeAborted(log) {
    const controller = new AbortController();
    const piped = new ReadableStream({ cancel() { log('cancel'); } }).pipeTo(sink(log), { signal: controller.signal });
    controller.abort('signal');
    return piped;
  },
  async bytes(log) {
    let n = 0;
    const reader = new ReadableStream({
      type: 'bytes',
      pull(c) {
        log('pull');
        c.byobRequest.view[0] = ++n;
        c.byobRequest.respond(1);
      },
    }).getReader({ mode: 'byob' });
    log((await reader.read(new Uint16Array(2))).value);
    log((await reader.read(new Uint8Array(4), { min: 2 })).value);
  },
  async byteTee(log) {
    const [a, b] = new ReadableStream({ type: 'bytes', pull(c) { log('pull'); c.enqueue(Uint8Array.of(1, 2, 3)); c.close(); } }).tee();
    const [first, second] = [a.getReader({ mode: 'byob' }), b.getReader()];
    for (let i = 0; i < 3; i++) log((await first.read(new Uint8Array(2))).value);
    for (let i = 0; i < 3; i++) log((await second.read()).value);
  },
  async decode(log) {
    const { readable, writable } = new TextDecoderStream();
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    writer.write(Uint8Array.of(0xe4, 0xb8));
    writer.write(Uint8Array.of(0xad, 0xe4));
    writer.close();
    for (let i = 0; i < 3; i++) log((await reader.read()).value);
  },
  async encode(log) {
    const { readable, writable } = new TextEncoderStream();
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    writer.write('a\ud83d');
    writer.write('\ude00');
    for (let i = 0; i < 2; i++) log((await reader.read()).value);
  },
  async body(log) {
    const reader = new Response('hi').body.getReader();
    for (let i = 0; i < 2; i++) log((await reader.read()).value);
  },
  text: () => new Response('hi').text(),
  streamedText: () => new Response(new ReadableStream({ start(c) { c.enqueue(Uint8Array.of(65)); c.close(); } })).text(),
  blobText: () => new Blob(['hi']).text(),
};

function counting(log, last) {
  let n = 0;
  return new ReadableStream({
    pull(c) {
      log('pull');
      if (n < last) c.enqueue(++n);
      else c.close();
    },
    cancel() { log('cancel'); },
  });
}

function filled(count) {
  return new ReadableStream({
    start(c) {
      for (let n = 1; n <= count; n++) c.enqueue(n);
      c.close();
    },
  });
}

function sink(log, highWaterMark = 1) {
  return new WritableStream({ write(chunk) { log(`write${chunk}`); }, close() { log('close'); }, abort() { log('abort'); } }, { highWaterMark });
}

function doubling(log) {
  return new TransformStream({ transform(n, c) { log('transform'); c.enqueue(2 * n); }, flush() { log('flush'); } });
}

(async () => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
  for (const [name, scenario] of Object.entries(scenarios)) {
    await pause();
    let tick = 0;
    const steps = [];
    const log = (what) => steps.push(`${what}@${tick < 99 ? tick : 'task'}`);
    const counter = () => void Promise.resolve().then(() => ++tick < 99 && counter());
    counter();
    const result = scenario(log)?.then(() => log('end'), (reason) => log(`failed:${reason}`));
    await pause();
    await result;
    console.log(name, steps.join(' '));
  }
})();
