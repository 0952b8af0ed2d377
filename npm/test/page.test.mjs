import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { allOrders, expect, open } from 'frameloop';

process.env.FRAMELOOP_REPORTS = 'off';

const save = `<button id=save>Save</button><p id=status></p><script>
  const line = document.querySelector('#status');
  document.querySelector('#save').onclick = () => {
    line.textContent = 'Saving…';
    setTimeout(() => { line.textContent = 'Saved'; console.log('saved'); }, 300);
  };
</script>`;

const search = (guard) => ({
  html: `<input><p id=results></p><script>
    document.querySelector('input').oninput = async ({ target, target: { value } }) => {
      await fetch('/find?q=' + value);
      if (${guard}) results.textContent = value;
    };
  </script>`,
  routes: [{ url: '/find', answer: ({ url }) => url }],
});

const typesAb = (source) => async ({ open }) => {
  const page = await open(source);
  await page.click('input');
  await page.type('ab');
  await page.settle();
  assert.equal(await page.text('#results'), 'ab');
};

test('a click, a frame and the rest, under fake timers', async (t) => {
  t.mock.timers.enable();
  const page = await open({ html: save });
  await page.click('#save');
  const first = await page.nextFrame();
  assert.equal(await page.text('#status'), 'Saving…');
  await page.settle();
  assert.deepEqual(await page.console(), ['saved']);
  await expect(page).toHavePainted(/Saved$/);
  await expect(page).not.toHavePainted('Saved', { to: first });
  await assert.rejects(expect(page).not.toHavePainted('Saving…'), /"Saving…" was painted[\s\S]*is on the screen/);
  await page.close();
  await assert.rejects(page.text('#status'), /closed/);
});

test('require gives the same functions', () => {
  assert.equal(createRequire(import.meta.url)('frameloop').open, open);
});

test('a locator waits, is strict, and says what nearly matched', async () => {
  const page = await open({ html: `${save}<button>Save as</button>` });
  await assert.rejects(page.getByRole('button', { name: 'save' }).click(), /matches 2 elements[\s\S]*button#save "Save"/);
  await assert.rejects(page.getByRole('button', { name: 'Send' }).click(), /No element matches[\s\S]*"Save as"/);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await assert.rejects(expect(page.getByText('Saved')).toBeVisible({ timeout: 100 }), /100 ms of virtual time/);
  await expect(page.locator('#status')).toHaveText('Saved');
  await assert.rejects(expect(page.locator('#nothing')).not.toHaveText('Saved'), /No element matches/);
  await assert.rejects(page.click('#save', { force: true }), /no option "force"/);
});

test('evaluate carries values both ways, and waits for a promise', async () => {
  const page = await open({ html: '<p>Hi' });
  const value = { list: [undefined, Number.NaN, -0, 2n], when: new Date(5), map: new Map([['a', new Set([/x/g])]]), text: '你好' };
  assert.deepEqual(await page.evaluate((value) => new Promise((resolve) => setTimeout(resolve, 2000, value)), value), value);
  assert.ok(page.now() >= 2000);
  assert.equal(await page.locator('p').evaluate((p, a, b) => p.textContent + a + b, 1, 2), 'Hi12');
  assert.equal(await page.evaluate(() => {}), undefined);
  await assert.rejects(page.evaluate(async () => null.x), /TypeError/);
  await assert.rejects(page.evaluate(() => new Promise(() => {})), /did not settle/);
});

test('a route may be data, a function, or a handler as in Playwright', async () => {
  const page = await open({ html: '', routes: [{ url: '/a', json: 1, times: 1 }, { url: '/a', answer: async ({ body }) => ({ body: body + body }) }] });
  const post = (url) => page.evaluate(async (url) => (await fetch(url, { method: 'POST', body: '2' })).json(), url);
  await page.route('**/b', (route) => route.fulfill({ json: route.request().postDataJSON() + 1 }));
  assert.deepEqual([await post('/a'), await post('/a'), await post('/b')], [1, 22, 3]);
  assert.deepEqual((await page.requests()).map(({ method }) => method), ['POST', 'POST', 'POST']);
  for (const [handler, message] of [
    [() => assert.fail('thrown by the route'), /thrown by the route/],
    [() => {}, /ended without answering/],
    [() => ({ statsu: 200 }), /statsu/],
    [() => page.console(), /cannot use its own page/],
  ]) {
    await page.route('/c', handler);
    await assert.rejects(post('/c'), message);
  }
});

test('a page that waits for its route holds up no other', async () => {
  const other = await open({ html: '<p>other' });
  const page = await open({ html: '', routes: [{ url: '/a', answer: () => other.text('p') }] });
  assert.equal(await page.evaluate(async () => (await fetch('/a')).text()), 'other');
});

test('an uncaught error or a gap fails the call, unless it is allowed', async () => {
  const html = '<button onclick="Promise.reject(new Error(`boom`))">Go</button>';
  const page = await open({ html });
  await assert.rejects(page.click('button').then(() => page.close()), /nothing caught[\s\S]*boom/);
  await assert.rejects(open({ html: '<script src=gone.js></script>' }), /not run whole[\s\S]*gone\.js/);
  await assert.rejects(open({ html: '<p>a<script type=text/babel>f()</script>' }).then((page) => page.close()), /not run whole/);
  const lenient = await open({ html, allow: ['uncaught-error'] });
  await lenient.click('button');
  await lenient.settle();
  assert.match((await lenient.errors())[0], /boom/);
});

test('a failing order is named, replays, and has a report', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'frameloop-'));
  process.env.FRAMELOOP_REPORTS = folder;
  t.after(() => {
    process.env.FRAMELOOP_REPORTS = 'off';
    rmSync(folder, { recursive: true });
  });
  const error = await allOrders(typesAb(search('true'))).then(assert.fail, (error) => error);
  assert.ok(error instanceof assert.AssertionError);
  assert.match(error.message, /find\?q=a \(line 3\) came late[\s\S]*results\.textContent = value/);
  assert.match(readFileSync(new URL(/file:.*/.exec(error.message)[0]), 'utf8'), /^<!doctype html/i);
  await assert.rejects(allOrders(typesAb(search('true')), { schedule: /schedule: '(.*)'/.exec(error.message)[1] }), { actual: 'a' });
});

test('every order passes only if the search was whole', async () => {
  const fixed = typesAb(search('target.value === value'));
  assert.ok((await allOrders(fixed)).runs > 3);
  await assert.rejects(allOrders(fixed, { maxRuns: 3 }), /did not cover every order/);
  await assert.rejects(allOrders(() => open({ html: '' })), /exactly one page/);
});

test('a runaway fails only its own page, even when it ends the child', async () => {
  const bystander = await open(search('true'));
  await bystander.fill('input', 'a');
  const searching = allOrders(typesAb(search('target.value === value')));
  await assert.rejects(open({ html: '<script>for (;;);</script>', limits: { statements: 10_000 } }), /endless loop/);
  await assert.rejects(open({ html: '<script>for (const all = [];;) all.push(new Uint8Array(1e7))</script>', limits: { memory: 100 } }), /memory/);
  await bystander.type('b');
  await bystander.settle();
  assert.equal(await bystander.text('#results'), 'ab');
  assert.ok((await searching).runs > 3);
});

test('pages that are left open come back as they were', async () => {
  const pages = [];
  for (let n = 0; n < 20; n++) {
    pages.push(await open({ html: '' }));
    await pages[n].evaluate((n) => void Object.assign(window, { n }), n);
  }
  assert.deepEqual(await Promise.all(pages.map((page) => page.evaluate('n'))), [...pages.keys()]);
});

test('boxes, pixels and layout shifts', async () => {
  const page = await open({ html: '<body style=margin:0><div id=gap></div><div id=red style="height:10px;background:red"></div>', viewport: { width: 100, height: 50 } });
  const before = await page.nextFrame();
  await page.evaluate('gap.style.height = "20px"');
  assert.deepEqual(await page.box('#red'), { x: 0, y: 20, width: 100, height: 10 });
  assert.deepEqual(await page.pixel(5, 5), [255, 0, 0, 255]);
  const after = await page.nextFrame();
  assert.equal((await page.screenshot()).readUInt32BE(16), 100);
  await assert.rejects(expect(page).not.toHaveLayoutShifts({ from: before, to: after }), /div#red moved by 0 px across and 20 px down/);
  await expect(page).not.toHaveLayoutShifts({ from: after });
});

test('a Node script runs, and its server answers', async () => {
  const script = `require('http').createServer((request, response) => request.pipe(response)).listen(80, () => console.log('up'))`;
  const server = await open({ script, host: 'node' });
  assert.equal((await server.request('/echo', { body: { a: 1 } })).body, '{"a":1}');
  assert.deepEqual(await server.console(), ['up']);
  const race = async ({ open }) => {
    const script = await open({ script: 'setTimeout(() => console.log("timer")); setImmediate(() => console.log("immediate"))', host: 'node' });
    await script.settle();
    assert.equal((await script.console())[0], 'immediate');
  };
  await assert.rejects(allOrders(race), /To replay it/);
});
