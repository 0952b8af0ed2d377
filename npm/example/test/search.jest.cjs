const { open } = require('frameloop');
require('frameloop/jest');

test('results are painted only when the response has come', async () => {
  jest.useFakeTimers(); // the page has a clock of its own
  const page = await open('.', { routes: [{ url: '/api/fruit', json: ['banana'], delay: 500 }] });
  await page.getByLabel('Fruit').fill('b');
  await page.advance(400);
  await expect(page).not.toHavePainted('banana');
  await page.settle();
  await expect(page).toHavePainted('banana');
  await page.close();
});
