const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');
const { setImmediate: turn } = require('node:timers/promises');
const output = { write: (text) => console.log('prompt', JSON.stringify(text)), on() {} };

(async () => {
  const input = new PassThrough();
  const asker = readline.createInterface({ input, output });
  for (const type of ['line', 'pause', 'resume', 'close']) asker.on(type, (...args) => console.log(type, args));
  asker.question('Name? ', (name) => {
    console.log('name', name);
    asker.question('Age? ', (age) => console.log('age', age));
  });
  input.write('Li\r');
  input.write('\n30\nextra\n\n');
  await turn();
  asker.pause();
  asker.prompt();
  input.write(Buffer.from('中').subarray(0, 1));
  input.end(Buffer.from('中').subarray(1));
  await turn();
  try {
    asker.question('Again? ', () => {});
  } catch (error) {
    console.log(error.code);
  }

  const typed = new PassThrough();
  const promised = readline.promises.createInterface(typed, output);
  setTimeout(() => typed.write('yes\nlost\n'), 1);
  console.log(await promised.question('Sure? '));
  await promised.question('Quick? ', { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
  promised.close();

  let count = 0;
  for await (const line of readline.createInterface({ input: Readable.from(Array(3).fill('x\r\n'.repeat(1500))), crlfDelay: Infinity })) count += line.length;
  console.log(count);
  for await (const line of readline.createInterface({ input: Readable.from(['a\nb', '\nc']) })) {
    console.log(line);
    process.nextTick(() => console.log('tick after', line));
  }
  readline.cursorTo(output, 2);
  readline.moveCursor(output, -1, 3);
  readline.clearLine(output, 0);
})();
