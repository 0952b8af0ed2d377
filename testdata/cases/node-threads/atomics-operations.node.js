const buffer = new SharedArrayBuffer(16);
const ints = new Int32Array(buffer);
const bytes = new Uint8Array(buffer, 4, 4);
const bigs = new BigInt64Array(buffer, 8);
console.log(Atomics.store(ints, 0, 5.7), Atomics.add(ints, 0, 2), Atomics.sub(ints, 0, 1), Atomics.and(ints, 0, 3), Atomics.or(ints, 0, 8), Atomics.xor(ints, 0, 1), Atomics.exchange(ints, 0, -1));
console.log(Atomics.store(bytes, 0, 300), Atomics.compareExchange(bytes, 0, 300, 9), Atomics.compareExchange(bytes, 0, 1, 2), Atomics.add(bigs, 0, 2n), Atomics.load(bigs, 0));
console.log(buffer, buffer.slice(4, 6), ints.buffer === buffer, buffer instanceof ArrayBuffer, String(buffer), Atomics, buffer.growable);
console.log(String(ints.slice().buffer), String(new Int32Array(ints).buffer), String(ints.subarray(1).buffer), new DataView(buffer).getInt8(0), Buffer.from(buffer).length);
new Int32Array(structuredClone({ buffer }).buffer)[0] = 42;
console.log(ints[0], Atomics.wait(ints, 0, 1), Atomics.wait(ints, 0, 42, 5), Atomics.notify(ints, 0), Atomics.waitAsync(ints, 0, 42, 0), Atomics.isLockFree(4));
for (const misuse of [
  () => Atomics.wait(new Int32Array(2), 0, 0, 1), () => Atomics.add(new Float32Array(2), 0, 1), () => Atomics.add([], 0, 1),
  () => Atomics.load(ints, 4), () => Atomics.wait(bytes, 0, 0, 1), () => new SharedArrayBuffer(-1),
]) {
  try { misuse(); } catch (error) { console.log(error.name, error.message); }
}
Atomics.waitAsync(ints, 0, 42).value.then((how) => console.log('notified:', how));
Atomics.waitAsync(ints, 1, ints[1], 20).value.then((how) => console.log('left alone:', how));
console.log('woke', Atomics.notify(ints, 0));
Promise.resolve().then(() => console.log('microtask'));
setTimeout(() => console.log('end'), 300);
