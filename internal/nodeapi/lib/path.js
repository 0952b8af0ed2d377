// Paths are POSIX paths on every machine.
// https://nodejs.org/api/path.html
const checked = (path) => {
  if (typeof path !== 'string') throw library('internal').invalid('path', 'of type string', path);
  return path;
};

const isAbsolute = (path) => checked(path).startsWith('/');
const trimmed = (path) => checked(path).replace(/([^/])\/+$/, '$1');

const segments = (path) => {
  const kept = [];
  for (const segment of path.split('/')) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (segment !== '' && segment !== '.' && !(segment === '..' && isAbsolute(path))) kept.push(segment);
  }
  return kept;
};

const normalize = (path) => {
  const clean = (isAbsolute(path) ? '/' : '') + segments(path).join('/') || '.';
  return path.endsWith('/') && clean !== '/' ? `${clean}/` : clean;
};

const join = (...paths) => normalize(paths.filter(checked).join('/'));
const resolve = (...paths) => trimmed(join(...[process.cwd(), ...paths].slice(paths.findLastIndex(isAbsolute) + 1)));

const relative = (from, to) => {
  const [a, b] = [segments(resolve(from)), segments(resolve(to))];
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return [...a.slice(shared).fill('..'), ...b.slice(shared)].join('/');
};

const parse = (path) => {
  const whole = trimmed(path);
  const slash = whole.lastIndexOf('/');
  const root = isAbsolute(path) ? '/' : '';
  const base = whole.slice(slash + 1);
  const ext = base.lastIndexOf('.') > 0 && base !== '..' ? base.slice(base.lastIndexOf('.')) : '';
  return { root, dir: slash > 0 ? whole.slice(0, slash) : root, base, ext, name: base.slice(0, base.length - ext.length) };
};

const path = {
  sep: '/',
  delimiter: ':',
  isAbsolute,
  normalize,
  join,
  resolve,
  relative,
  parse,
  dirname: (path) => parse(path).dir || '.',
  extname: (path) => parse(path).ext,
  basename(path, suffix) {
    const { base } = parse(path);
    return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
  },
  format({ root = '', dir = root, name = '', ext = '', base = name + ext.replace(/^(?=[^.])/, '.') }) {
    return !dir || dir === root ? (dir || root) + base : `${dir}/${base}`;
  },
};
path.posix = path;
module.exports = path;
