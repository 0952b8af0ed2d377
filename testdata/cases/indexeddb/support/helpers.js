export const name = `case${Math.random()}`;
export const log = (...values) => console.log(values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join(' '));

export const result = (request) => new Promise((resolve, reject) => {
  request.addEventListener('success', () => resolve(request.result));
  request.addEventListener('error', () => reject(request.error));
});

export const ended = (transaction) => new Promise((resolve) => {
  transaction.addEventListener('complete', () => resolve('complete'));
  transaction.addEventListener('abort', () => resolve(`abort ${transaction.error?.name}`));
});

export function open(version, upgrade) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = (event) => upgrade(request.result, request.transaction, event);
  return request;
}

export function hear(label, target, ...types) {
  for (const type of types) target.addEventListener(type, (event) => log(label, type, type === 'blocked' ? '' : event.target.error?.name ?? '', event.oldVersion ?? '', event.newVersion ?? ''));
  return target;
}

export function attempt(label, steps) {
  try { steps(); log(label, 'ok'); } catch (error) { log(label, error.name); }
}
