import fs from "node:fs";
import path from "node:path";
import { built, expect, linkTo, test } from "./fixtures.ts";

test("the engine is at most 9 MB", () => {
  const { assets } = JSON.parse(/id="manifest">(.*?)<\/script>/s.exec(fs.readFileSync(path.join(built, "index.html"), "utf8"))[1]);
  expect(fs.statSync(path.join(built, assets["engine.wasm"].path)).size).toBeLessThanOrEqual(9_000_000);
});

test("an example is stepped within 300 KB, and the engine takes over at the same step", async ({ site, server, page }) => {
  server.held = /engine|editor/;
  await page.goto(`${site.url}#example=sync-promise-timeout`);
  await site.end();
  await expect(site.log.locator(".fl-text").first()).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/step=/);
  expect(server.asked.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(300_000);
  const said = await site.sentence.textContent();

  server.release();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await page.reload();
  await expect(site.sentence).toHaveText(said);
  await site.button("Run").click();
  await site.write("console.log('live')");
  await site.prints("live");
  expect(server.has(/\.ttf|transform|bitmaps/)).toBe(false);
});

test("TypeScript fetches its transform", async ({ site, server }) => {
  await site.open(linkTo("const n: number = 1 as number; console.log(n)"));
  await site.button("TypeScript").click();
  await site.prints("1");
  expect(server.has(/transform/)).toBe(true);
});

test("a second visit works offline", async ({ site, server, page }) => {
  await site.open();
  await expect.poll(() => server.has(/serif-/)).toBe(true);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect.poll(() => page.evaluate(async () => (await (await caches.open((await caches.keys())[0])).keys()).filter(({ url }) => /ttf|engine/.test(url)).length)).toBe(6);
  server.stop();
  await page.goto("about:blank");
  await site.open("#example=sync-promise-timeout");
  await site.write("<h1>Hi</h1><script>console.log(document.querySelector('h1').offsetHeight)</script>");
  await site.prints("37");
});

test("a download that fails says so, and can be tried again", async ({ site, server, page }) => {
  server.missing = /engine/;
  await page.goto(site.url + linkTo("console.log('late')"));
  await expect(site.alert).toContainText("engine.wasm, which could not be fetched");
  await expect(site.editor).toHaveText("console.log('late')");
  server.missing = undefined;
  await site.button("Try again").click();
  await site.end();
  await site.prints("late");
});
