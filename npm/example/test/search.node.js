import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expect, open } from 'frameloop';

test('a word sends one request, and the field stays where it is', async () => {
  const page = await open('.', { routes: [{ url: '/api/fruit', json: ['banana'] }] });
  await page.getByRole('textbox', { name: 'Fruit' }).fill('ba');
  await page.settle();
  const sent = (await page.requests()).filter(({ via }) => via === 'fetch');
  assert.deepEqual(sent.map(({ url }) => new URL(url).search), ['?q=ba']);
  await expect(page).not.toHaveLayoutShifts();
  await page.close();
});
