import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RouteSpec } from './routes.js';

/** A file, a folder with an index.html, or the text of a page or a script. */
export type Source = string | URL | (({ html: string } | { script: string }) & OpenOptions);

/** What stops a runaway. Each is the flag of the same name after `--max-`. */
export interface Limits {
  statements?: number;
  microtasks?: number;
  pending?: number;
  tasks?: number;
  nodes?: number;
  depth?: number;
  fileBytes?: number;
  /** The real milliseconds that one call of a built-in may take. The default is 2,000. */
  busy?: number;
  /** In megabytes. */
  memory?: number;
}

export interface OpenOptions {
  /** The event loop to run on. The default is the browser's. */
  host?: 'browser' | 'node' | 'node10';
  /** The only folder that the program can read, and the root of its URLs. */
  root?: string | URL;
  /** Files by their paths, which take the place of the disk. */
  files?: Record<string, string>;
  /** The page's path, query and fragment. */
  url?: string;
  /** The default is 800 by 600. */
  viewport?: { width: number; height: number };
  /** The display's refresh rate. The default is 60. */
  hz?: number;
  /** How long a request takes. The default is 3 ms. */
  latency?: number;
  /** Multiplies the cost of all work. */
  cpuSlowdown?: number;
  /** Seeds `Math.random`. */
  seed?: number;
  /** The order to run in, as `allOrders` named it. */
  schedule?: string;
  /** A list, of which the first that matches answers, or the path of one in JSON. */
  routes?: RouteSpec[] | string;
  /** Files by the URLs that they answer. In place of a file may stand `':404'` or `':offline'`. */
  mocks?: Record<string, string>;
  /** What does not fail the test: `'uncaught-error'`, or kinds of gap such as `'disabled-element'`. */
  allow?: string[];
  limits?: Limits;
  /** A Node script's arguments and environment. */
  args?: string[];
  env?: Record<string, string>;
}

/** @internal An option that was passed over would give a wrong result in silence. */
export function refuseOthers(method: string, others: object): void {
  const [name] = Object.entries(others).find(([, value]) => value !== undefined) ?? [];
  if (name) throw new TypeError(`${method} has no option "${name}"`);
}

/** @internal Returns the options that go with a source, and the session's config for the two. */
export function configure(source: Source, given: OpenOptions = {}): { name: string; config: object; options: OpenOptions } {
  const { html, script, ...inline }: { html?: string; script?: string } = isPath(source) ? {} : (source ?? {});
  const options: OpenOptions = { ...inline, ...given };
  const { root, files, viewport, routes, mocks = {}, limits = {}, allow: _, host, url, hz, latency, cpuSlowdown, seed, schedule, args, env, ...others } = options;
  refuseOthers('open', others);
  const { busy = 2000, memory, ...counted } = limits;
  const place = (path: string | URL) => (files ? pathOf(path) : resolve(pathOf(path)));

  let main: Main;
  if (isPath(source)) main = files ? { file: place(source) } : mainOf(place(source), host ?? 'browser');
  else if (typeof html === 'string') main = { file: join(place(root ?? '.'), 'page.html'), source: html };
  else if (typeof script === 'string') main = { file: join(place(root ?? '.'), 'script.js'), source: script };
  else throw new TypeError('open takes a path, { html } or { script }');

  const config = {
    ...main,
    ...{ host, url, hz, latency, cpuSlowdown, seed, schedule, args, env, files },
    root: root ? place(root) : main.root,
    width: viewport?.width,
    height: viewport?.height,
    routesFile: typeof routes === 'string' ? place(routes) : undefined,
    mocks: Object.fromEntries(Object.entries(mocks).map(([address, file]) => [address, file.startsWith(':') ? file : place(file)])),
    limits: counted,
    watchdog: { busy, megabytes: memory },
  };
  return { name: basename(isPath(source) ? place(source) : main.file), config, options };
}

interface Main {
  file: string;
  source?: string;
  root?: string;
}

function isPath(source: Source): source is string | URL {
  return typeof source === 'string' || (typeof source === 'object' && source !== null && 'href' in source);
}

function pathOf(path: string | URL): string {
  const text = String(path);
  if (/^https?:\/\//.test(text)) throw new TypeError(`frameloop reaches no network, so open takes a file or a folder, and not ${text}`);
  return text.startsWith('file:') ? fileURLToPath(text) : text;
}

/** Source needs its project's packages, so its root is the project. Any other page's is its own folder, as for the commands. */
function mainOf(file: string, host: string): Main {
  const page = statSync(file, { throwIfNoEntry: false })?.isDirectory() ? join(file, 'index.html') : file;
  if (!statSync(page, { throwIfNoEntry: false })?.isFile()) return { file }; // the session says what is wrong
  if (/^\.html?$/i.test(extname(page))) {
    const loadsSource = /\bsrc=["']?[^/"'\s][^"'\s>]*\.(tsx?|jsx)\b/.test(readFileSync(page, 'utf8'));
    return { file, root: loadsSource ? projectOf(page) : undefined };
  }
  const root = projectOf(file);
  const mounts = host === 'browser' ? mountsOf(readFileSync(file, 'utf8')) : '';
  if (!mounts) return { file, root };
  return { file: `${file}.html`, root, source: `<!doctype html>${mounts}<script type="module" src="./${encodeURIComponent(basename(file))}"></script>` };
}

/** An app's entry renders into an element that its index.html would have. */
function mountsOf(code: string): string {
  const has = (before: string, id: string) => new RegExp(`${before}\\s*["'\`]#?${id}["'\`]`).test(code);
  const lacking = ['root', 'app'].filter((id) => has('(getElementById|querySelector(<\\w+>)?|mount)\\(', id) && !has('\\bid\\s*=', id));
  return lacking.map((id) => `<div id="${id}"></div>`).join('');
}

function projectOf(file: string): string | undefined {
  const projects: string[] = [];
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'package.json'))) projects.push(folder);
  }
  return projects.find((folder) => existsSync(join(folder, 'node_modules'))) ?? projects[0];
}
