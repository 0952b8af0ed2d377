import { spawn } from "node:child_process";
import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, linkTo, test } from "./fixtures.ts";

async function wantAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual([]);
}

test("a click on the page runs its listeners, and one in the past drops what came later", async ({ site, page }) => {
  await site.open();
  await site.clickPage(200, 130);
  await site.end();
  await site.prints("click inner", "promise inner", "mutate", "click outer", "promise outer", "mutate", "timeout inner", "timeout outer");
  await site.log.getByText("click outer").click();
  await expect(page.locator(".site-running")).toContainText("console.log('click', box)");
  await wantAccessible(page);
  await site.sentence.press("r");
  await site.sentence.press(" ");
  await page.waitForTimeout(600); // or it would be a double click
  await site.clickPage(200, 45);
  await site.end();
  await site.prints("click outer", "promise outer", "mutate", "timeout outer");
});

test("the gallery, the hosts and the offer of another host", async ({ site, page }) => {
  await site.open();
  await site.button("Examples").click();
  await wantAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/#example=(?!bubbling)/);
  await expect(site.button("Examples")).toBeFocused();
  await site.write("setTimeout(() => { console.log(1); process.nextTick(() => console.log('tick')) }); setTimeout(() => console.log(2))");
  await expect(site.log).toContainText("process is not defined");
  await site.button("Run on Node").click();
  await site.prints("1", "tick", "2");
  await page.getByLabel("Host").selectOption("node10");
  await site.prints("1", "2", "tick");
});

test("a guess is judged", async ({ site, page }) => {
  await site.open(linkTo("setTimeout(() => console.log('timer')); queueMicrotask(() => console.log('micro'))"));
  await site.button("Predict").click();
  for (const name of ["timer", "micro", "Check"]) await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText('Output line 1 is "micro", not "timer"');
});

test("a report is downloaded", async ({ site, page }) => {
  await site.open(linkTo("console.log('reported')"));
  await site.button("Share").click();
  await wantAccessible(page);
  const [file] = await Promise.all([page.waitForEvent("download"), site.button("Download a report").click()]);
  await page.setContent(fs.readFileSync(await file.path(), "utf8"));
  await site.end();
  await site.prints("reported");
});

test.describe("on a Chinese phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true, locale: "zh-CN", colorScheme: "dark" });

  test("a step's parts are in sight together, and the choices last", async ({ site, page }) => {
    await site.open("#example=sync-promise-timeout");
    const forward = page.getByRole("button", { name: "前进一步" });
    const place = await forward.boundingBox();
    for (let i = 0; i < 4; i++) await forward.tap();
    for (const part of [page.locator(".site-running"), page.locator('[data-pane="loop"]'), site.sentence, forward]) await expect(part).toBeInViewport({ ratio: 0.5 });
    expect(await forward.boundingBox()).toEqual(place);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await wantAccessible(page);

    await site.button("更多").tap();
    await site.button("English").tap();
    await page.getByRole("button", { name: "light and dark" }).tap();
    await page.reload();
    await expect(site.button("Examples")).toBeVisible();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  });
});

test("Firefox runs the engine", async ({ server }, { outputDir }) => {
  // Playwright drives only its own build of Firefox, so a page around the site does the looking.
  server.pages["around.html"] = `<iframe width="1300" height="800" src="./${linkTo("try { (function f() { [1].forEach(f) })() } catch (e) { console.log(e.name) }")}"></iframe>
    <script>setInterval(() => {
      const inner = frames[0].document;
      inner.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
      if (inner.querySelector(".cm-content") && inner.querySelector("[role=log]")?.textContent.includes("RangeError")) fetch("printed");
    }, 500)</script>`;
  fs.mkdirSync(outputDir, { recursive: true });
  const offline = { "network.dns.disabled": true, "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false };
  fs.writeFileSync(`${outputDir}/user.js`, Object.entries(offline).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
  const firefox = spawn(process.env.FIREFOX ?? "firefox-esr", ["--headless", "--no-remote", "--profile", outputDir, `${server.url}around.html`], { stdio: "ignore" });
  try {
    await expect.poll(() => server.has(/printed/), { timeout: 110_000 }).toBe(true);
  } finally {
    firefox.kill();
  }
});
