// https://nodejs.org/api/readline.html
//
// Departure: no stream is a terminal, so there is no editing, history or completion.
const EventEmitter = library('events');
const { StringDecoder } = library('string_decoder');
const { abortError } = library('internal');

const lineBreak = /\r\n|[\n\r\u2028\u2029]/;

// A stream is paused while so many lines wait for a loop that iterates over them.
const mostUnread = 1024;

class Interface extends EventEmitter {
  line = '';
  cursor = 0;
  terminal = false;
  #prompt;
  #question = null; // { query, answer }
  #decoder = new StringDecoder('utf8');
  #partial = '';
  #returnedAt = -Infinity; // when a chunk last ended in \r
  #iterator;
  #listeners;

  constructor(first, second) {
    super();
    const { input, output, prompt = '> ', crlfDelay = 100, signal } = first?.input ? first : { input: first, output: second };
    Object.assign(this, { input, output, crlfDelay: Math.max(100, crlfDelay) });
    this.#prompt = prompt;
    this.#listeners = Object.entries({ error: (error) => this.emit('error', error), data: (chunk) => this.#take(chunk), end: () => this.#end() });
    for (const [type, listener] of this.#listeners) input.on(type, listener);
    if (signal?.aborted) binding.nextTick(() => this.close());
    else signal?.addEventListener('abort', () => this.close(), { once: true });
    input.resume();
  }

  #take(chunk) {
    let text = this.#decoder.write(chunk);
    if (!text) return;
    const now = binding.nanoseconds() / 1e6;
    if (text[0] === '\n' && now - this.#returnedAt <= this.crlfDelay && this.#returnedAt > -Infinity) text = text.slice(1);
    this.#returnedAt = text.endsWith('\r') ? now : -Infinity;
    const lines = text.split(lineBreak);
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop();
    for (const line of lines) {
      const question = this.#question;
      this.#question = null;
      if (question) question.answer(line);
      else this.emit('line', line);
    }
  }

  #end() {
    if (this.#partial) this.emit('line', this.#partial);
    this.close();
  }

  #checkOpen() {
    if (this.closed && !binding.node10) throw binding.error('Error', 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  getPrompt() {
    return this.#question?.query ?? this.#prompt;
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this.getPrompt());
  }

  question(query, ...rest) {
    const [callback, signal] = [rest.at(-1), rest[0]?.signal];
    this.#checkOpen();
    if (signal?.aborted || typeof callback !== 'function') return;
    const cancel = () => {
      this.#question = null;
      this.output?.write('\n');
    };
    const answer = (line) => {
      signal?.removeEventListener('abort', cancel);
      callback(line);
    };
    signal?.addEventListener('abort', cancel, { once: true });
    this.#question ??= { query, answer };
    this.prompt();
  }

  write(data) {
    this.#checkOpen();
    if (this.paused) this.resume();
    if (data != null) this.#take(data);
  }

  pause() {
    return this.#turn('pause', true);
  }

  resume() {
    return this.#turn('resume', false);
  }

  #turn(action, paused) {
    this.#checkOpen();
    if (!!this.paused === paused) return undefined;
    this.input[action]();
    this.paused = paused;
    this.emit(action);
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    for (const [type, listener] of this.#listeners) this.input.removeListener(type, listener);
    this.emit('close');
  }

  [Symbol.dispose]() {
    this.close();
  }

  // It hears only of what comes after it is made.
  [Symbol.asyncIterator]() {
    this.#iterator ??= EventEmitter.on(this, 'line', { close: ['close'], highWaterMark: mostUnread }, ([line]) => line);
    return this.#iterator;
  }
}

const ask = Interface.prototype.question;
ask[Symbol.for('nodejs.util.promisify.custom')] = function (query, options = {}) {
  const { signal } = options;
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw abortError(signal);
    ask.call(this, query, options, resolve);
    signal?.addEventListener('abort', () => reject(abortError(signal)), { once: true });
  });
};

// Makes a function that writes a control sequence, from one that spells it.
const control = (spell) => (stream, ...rest) => {
  const callback = typeof rest.at(-1) === 'function' ? rest.pop() : undefined;
  const sequence = stream ? spell(...rest) : '';
  if (sequence) return stream.write(sequence, callback);
  if (callback) binding.nextTick(callback, null);
  return true;
};
const step = (distance, back, forth) => (distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forth}` : '');

module.exports = {
  Interface,
  createInterface: (input, output) => new Interface(input, output),
  clearLine: control((direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`),
  clearScreenDown: control(() => '\x1b[0J'),
  cursorTo: control((x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`)),
  moveCursor: control((dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B')),
  get promises() {
    return library('readline/promises');
  },
};
