import { allOrders, type OrderTest, open, type RouteSpec } from 'frameloop';
import 'frameloop/vitest';
import { expect, test } from 'vitest';

const fruit = ['apple', 'apricot', 'avocado', 'banana'];

const routes: RouteSpec[] = [
  {
    url: '/api/fruit',
    answer: ({ url }) => ({ json: fruit.filter((name) => name.startsWith(new URL(url).searchParams.get('q') ?? '')) }),
  },
];

/** It says nothing of which response comes when. */
const showsTheLastQuery =
  (url: string): OrderTest =>
  async ({ open }) => {
    const page = await open('.', { url, routes });
    await page.getByLabel('Fruit').click();
    await page.type('ap', { delay: 300 }); // a slow typist
    await page.settle();
    expect(await page.getByRole('listitem').allTextContents()).toEqual(['apple', 'apricot']);
  };

test('the racy box works in the usual order, and keeps its frames', async () => {
  const page = await open('.', { url: '/?racy', routes });
  await page.getByLabel('Fruit').fill('ap');
  await expect(page.getByRole('listitem')).toHaveText(['apple', 'apricot']);
  await page.settle();
  await expect(page).toHavePainted('apricot');
  await expect(page).not.toHavePainted('banana');
  await expect(page).not.toHaveLongTasks();
  await page.close();
});

// To see the failure for yourself, await allOrders here as the next test does.
test('but it fails in another order', { timeout: 60_000 }, async () => {
  await expect(allOrders(showsTheLastQuery('/?racy'))).rejects.toThrow(/the response for fruit\?q=a \(line 7\) came late/);
});

// With timers, frames and tasks varied too there are many times more runs, each of which loads React.
test('the fixed box works whenever the responses come', { timeout: 120_000 }, async () => {
  await allOrders(showsTheLastQuery('/'), { vary: ['io'] });
});
