'use strict';
// Users' text reaches the page through textContent alone.
const $ = (id) => document.getElementById(id);
const run = JSON.parse($('run').textContent);
const { steps, parts } = run;
const onNode = run.host.startsWith('node');
const lastStep = steps.length - 1;

// The numbers are those of history.Stage.
const stages = onNode
  ? [[1, 'callback', 'task'], [2, 'ticks', 'tick'], [3, 'microtasks', 'microtask']]
  : [[0, 'idle', 'idle'], [1, 'task', 'task'], [3, 'microtasks', 'microtask'], [4, 'raf', 'raf'],
    [5, 'style', 'rendering'], [6, 'layout', 'rendering'], [7, 'paint', 'rendering']];
const phases = onNode ? ['timers', 'pending', 'poll', 'check', 'close'] : [];

let current = 0;
let shownFile;
let player;

function element(tag, text, className = '') {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function say(name, facts = {}) {
  return run.texts[name].replace(/\{(\w+)\}/g, (_, place) => facts[place]);
}

function fill(parent, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

function showSource({ file, line }) {
  const source = run.files?.find(({ name }) => name === file) ?? shownFile ?? run.files?.[0];
  if (!source) return;
  const list = $('source');
  if (source !== shownFile) {
    shownFile = source;
    $('file').textContent = source.name.split(/[\\/]/).at(-1);
    fill(list, source.lines.map((text) => element('li', text)));
  }
  list.querySelector('.lit')?.classList.remove('lit');
  const row = source.name === file && list.children[line - 1];
  if (!row) return;
  row.classList.add('lit');
  const top = row.offsetTop - list.scrollTop;
  if (top < 0 || top + row.offsetHeight > list.clientHeight) list.scrollTop = row.offsetTop - list.clientHeight / 3;
}

function showConsole(count) {
  const shown = 500;
  const first = Math.max(0, count - shown);
  const rows = (run.console ?? []).slice(first, count).map(({ text, level }) => element('li', text, level));
  if (count > (steps[current - 1]?.console ?? 0)) rows.at(-1).classList.add('lit');
  if (first > 0) rows.unshift(element('li', say('earlier', { number: first }), 'hint'));
  if (count === 0) rows.push(element('li', say('unprinted'), 'hint'));
  fill($('console'), rows);
  $('console').scrollTop = $('console').scrollHeight;
}

function showPicture({ pictures, stale }) {
  $('picture').hidden = pictures === 0;
  $('blank').hidden = pictures > 0;
  if (pictures > 0) $('picture').src = `data:image/png;base64,${run.pictures[pictures - 1]}`;
  $('stale').textContent = stale && pictures > 0 ? say('stale') : '';
}

function queueElements({ name, items, count }, now) {
  const heading = element('h3', `${name} `);
  heading.append(element('span', count || say('empty')));
  const list = element('ul', '');
  for (const { label, kind, line, due } of items ?? []) {
    const row = element('li', label, kind);
    const notes = [due && say('due', { time: Math.max(0, due - now).toFixed(1) }), line && say('line', { line })];
    row.append(element('span', notes.filter(Boolean).join(' · ')));
    list.append(row);
  }
  if (count > list.children.length) list.append(element('li', say('more', { number: count - list.children.length })));
  return [heading, list];
}

function show(index) {
  current = Math.min(Math.max(index, 0), lastStep);
  const step = steps[current];
  $('scrub').value = current;
  $('clock').textContent = say('clock', { time: step.time.toFixed(3), step: current + 1, steps: steps.length });
  $('why').textContent = parts[step.why];
  $('first').disabled = $('back').disabled = current === 0;
  $('last').disabled = $('next').disabled = current === lastStep;
  fill($('phases'), phases.map((name) => element('li', name, name === step.phase ? 'phase lit' : '')));
  fill($('stages'), stages.map(([stage, name, kind]) => element('li', say(name), stage === step.stage ? `${kind} lit` : '')));
  fill($('queues'), [parts[step.stack], ...parts[step.queues]].flatMap((queue) => queueElements(queue, step.time)));
  showSource(parts[step.place]);
  showConsole(step.console);
  showPicture(step);
}

function move(direction) {
  let index = current + direction;
  while (steps[index]?.grain < Number($('grain').value)) index += direction;
  show(index);
}

function togglePlay() {
  if (player) {
    player = clearInterval(player);
  } else {
    if (current === lastStep) show(0);
    player = setInterval(() => (current === lastStep ? togglePlay() : move(1)), 900);
  }
  $('play').textContent = say(player ? 'pause' : 'play');
}

const commands = { first: () => show(0), back: () => move(-1), next: () => move(1), last: () => show(lastStep), play: togglePlay };
const keys = { Home: 'first', ArrowLeft: 'back', ArrowRight: 'next', End: 'last', p: 'play' };
for (const [id, command] of Object.entries(commands)) $(id).addEventListener('click', command);
addEventListener('keydown', (event) => {
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  commands[keys[event.key]]();
});
$('scrub').max = lastStep;
$('scrub').addEventListener('input', () => show(Number($('scrub').value)));

fill($('findings'), (run.findings ?? []).map(({ text, advice, step }) => {
  const link = element('button', text);
  link.addEventListener('click', () => show(step));
  const row = element('li', ` ${advice}`);
  row.prepend(link);
  return row;
}));
document.querySelector('main').classList.toggle('no-page', onNode);
show(0);
