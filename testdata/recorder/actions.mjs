// Carries out a case's actions in a real browser, as --do spells them.
import { setTimeout as sleep } from 'node:timers/promises';

export const BETWEEN_ACTIONS_MS = 50;
const DRAG_STEPS = 5;
const SETTLE_MS = 150; // for what goes through the browser's own process: a drag, a select's list

const pair = (text) => text.split(/[,x]/).map(Number);

/** The point in the viewport that a target means, once it has been scrolled into view. */
async function place(page, target) {
  if (/^\d/.test(target)) return pair(target);
  const [selector, offset] = target.split(' at ');
  const scrolled = await page.evaluate((selector) => {
    const element = document.querySelector(selector), box = element.getBoundingClientRect();
    const hidden = box.bottom < 0 || box.right < 0 || box.top >= innerHeight || box.left >= innerWidth;
    if (hidden) element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    return hidden;
  }, selector);
  if (scrolled) await sleep(BETWEEN_ACTIONS_MS);
  const box = await page.evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);
  const [x, y] = offset ? pair(offset) : [box.width / 2, box.height / 2];
  return [box.x + x, box.y + y];
}

const click = (options) => async (page, target) =>
  page.mouse.click(...await place(page, target), { delay: BETWEEN_ACTIONS_MS, ...options });

const verbs = {
  click: click(),
  'double-click': click({ count: 2 }),
  'right-click': click({ button: 'right' }),
  hover: async (page, target) => page.mouse.move(...await place(page, target)),
  type: (page, text) => page.keyboard.type(text, { delay: BETWEEN_ACTIONS_MS }),
  press: (page, key) => page.keyboard.press(key, { delay: BETWEEN_ACTIONS_MS }),
  wait: (_, time) => sleep(parseFloat(time)),
  resize: (page, size) => page.setViewport({ width: pair(size)[0], height: pair(size)[1] }),
  hide: async (page) => (await page.browser().newPage()).bringToFront(),
  show: (page) => page.bringToFront(),
  back: (page) => page.goBack(),
  forward: (page) => page.goForward(),

  async tap(page, target) {
    await page.touchscreen.touchStart(...await place(page, target));
    await sleep(BETWEEN_ACTIONS_MS);
    await page.touchscreen.touchEnd();
  },

  // The open list is outside the page, where only keys reach it.
  async select(page, argument) {
    const [selector, ...label] = argument.split(' ');
    await verbs.click(page, selector);
    await sleep(4 * SETTLE_MS);
    await page.keyboard.type(label.join(' '));
    await sleep(SETTLE_MS);
    await page.keyboard.press('Enter');
  },

  async drag(page, argument) {
    const [, from, how, to] = argument.match(/^(.*) (to|by) (.*)$/);
    const [x, y] = await place(page, from);
    const [dx, dy] = how === 'by' ? pair(to) : (await place(page, to)).map((end, i) => end - [x, y][i]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (let step = 1; step <= DRAG_STEPS; step++) {
      await sleep(SETTLE_MS);
      await page.mouse.move(x + dx * step / DRAG_STEPS, y + dy * step / DRAG_STEPS);
    }
    await sleep(SETTLE_MS);
    await page.mouse.up();
  },
};

export function act(page, action) {
  const [, verb, argument] = action.match(/^(\S+) ?(.*)$/);
  if (!verbs[verb]) throw new Error(`unknown action: ${action}`);
  return verbs[verb](page, argument);
}
