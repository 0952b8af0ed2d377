import { expect, linkTo, test } from "./fixtures.ts";

async function ask(site, source) {
  await site.page.keyboard.press("Escape");
  await site.write(source);
  await site.button("Ask my browser").click();
  return site.page.locator(".site-verdict");
}

const real = (site) => site.page.getByRole("region", { name: "Your browser" }).getByRole("listitem");

test("the two outputs are compared", async ({ site, page }) => {
  await site.open(linkTo(""));
  await expect(page.locator("iframe")).toHaveCount(0);
  const order = "setTimeout(() => console.log('</script><b>', [1, { a: 2 }])); queueMicrotask(() => console.warn('%s!', 'micro')); console.log(1n)";
  await expect(await ask(site, order)).toContainText("the same lines");
  await expect(real(site)).toHaveText(["1n", "micro!", "</script><b> [ 1, { a: 2 } ]"]);
  await expect(await ask(site, "console.log('map', new Map([[1, 2]])); throw new Error('on purpose')")).toContainText("Objects and errors are not compared");
  await expect(await ask(site, "console.log(Math.random())")).toContainText("does not know");
});

test("an order that explore knows can be played", async ({ site, page }) => {
  await site.open(linkTo(""));
  await site.write("console.log('start');\nsetTimeout(() => console.log('timer'), 9);\nrequestAnimationFrame(() => console.log('frame'))");
  await expect(page.getByRole("tab", { name: /Orders/ })).toBeVisible();
  // The browser may take either order, so each is asked about until it takes the other.
  await expect(async () => {
    await page.keyboard.press("Escape");
    await site.sentence.press("x");
    await site.button("Ask my browser").click();
    await expect(page.locator(".site-verdict")).toContainText(/printed the same|both are legal/);
    await expect(site.button("Show that order")).toBeVisible({ timeout: 100 });
  }).toPass();
  const printed = await real(site).allTextContents();
  await site.button("Show that order").click();
  await site.prints(...printed);
});

test("a real click is compared with a simulated one", async ({ site, page }) => {
  await site.open();
  await site.clickPage(200, 130);
  await expect(page).toHaveURL(/code=/);
  await site.button("Ask my browser").click();
  await expect(page.locator(".site-verdict")).toContainText("the same input");
  await page.frameLocator("iframe").locator(".inner").click();
  await expect(page.locator(".site-verdict")).toContainText("the same lines");
});

test("the code has no origin and no network, and must have ended", async ({ site, server, page }) => {
  await site.open(linkTo(""));
  const url = `${server.url}leak`;
  await ask(site, `console.log(self.origin);
    try { console.log(parent.localStorage.length) } catch (e) { console.log(e.name) }
    fetch('${url}').catch(() => console.log('no fetch'));
    document.createElement('img').src = '${url}';
    if (self.origin === 'null') setTimeout(() => { location.href = '${url}' }, 200)`);
  await expect(real(site)).toHaveText(["null", "SecurityError", "no fetch"]);
  await page.waitForTimeout(1000);
  expect(server.has(/leak/)).toBe(false);
  await ask(site, "setInterval(() => {}, 1000)");
  await expect(site.alert).toContainText("comes to an end in the simulation");
  await expect(page.locator("iframe")).toHaveCount(0);
});
