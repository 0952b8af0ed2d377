console.log('throws'); queueMicrotask(() => console.log('microtask of throws')); throw new RangeError();
