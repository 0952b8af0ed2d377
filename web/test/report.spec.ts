import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";

const phone = { width: 390, height: 700 };

/** Writes the report of an example, or of a file with some text, and opens it. */
async function open(page: Page, file: string | [name: string, text: string], flags: string[] = [], address = ""): Promise<void> {
  const report = test.info().outputPath("report.html");
  const path = Array.isArray(file) ? test.info().outputPath(file[0]) : `examples/${file}`;
  if (Array.isArray(file)) fs.writeFileSync(path, file[1]);
  const [command, ...first] = process.env.FRAMELOOP ? [process.env.FRAMELOOP] : ["go", "run", "./cmd/frameloop-headless"];
  const root = new URL("../..", import.meta.url);
  execFileSync(command, [...first, "run", path, "--lang", "en", "--report", report, ...flags], { cwd: root, stdio: "pipe" });
  page.on("pageerror", (error) => expect.soft(error).toBeUndefined());
  await page.goto(pathToFileURL(report) + address);
  await expect(page.getByRole("slider")).toBeVisible();
}

const bubbling = ["--viewport", "400x240", "--do", "click .inner"];
const cursor = async (page: Page) => Number(await page.getByRole("slider").getAttribute("aria-valuenow"));
const queue = (page: Page, name: string) => page.locator(`[data-queue="${name}"]`);
const runningLine = (page: Page) => page.locator('[data-pane="source"] [aria-current]');

/** Presses a key that moves the cursor, and waits until it has. */
async function step(page: Page, key = "ArrowRight"): Promise<void> {
  const before = await cursor(page);
  await page.keyboard.press(key);
  await expect(page.getByRole("slider")).not.toHaveAttribute("aria-valuenow", String(before));
}

async function stepTo(page: Page, words: string): Promise<void> {
  while (!(await page.getByRole("status").innerText()).includes(words)) await step(page);
}

async function faults(page: Page): Promise<string[]> {
  await page.evaluate(() => Promise.all(document.getAnimations().map((animation) => animation.finished)));
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical").flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test("going back shows what going forward did, and the address keeps the step", async ({ page }) => {
  await open(page, "bubbling.html", bubbling);
  await stepTo(page, "mutation observers");
  await expect(runningLine(page)).toContainText("outer.dataset.clicks");
  await expect(queue(page, "microtasks").getByRole("button")).toHaveCount(2);
  const [at, seen] = [await cursor(page), await page.getByRole("main").innerText()];
  await expect(page).toHaveURL(new RegExp(`#step=${at}$`));
  await step(page, "End");
  await expect(page.getByRole("log")).toContainText("timeout outer");
  await page.goto(`${page.url().split("#")[0]}#step=${at + 1}`);
  await page.reload();
  await expect(page.getByRole("slider")).toBeVisible();
  await step(page, "ArrowLeft");
  expect(await page.getByRole("main").innerText()).toBe(seen);
});

test("each picture is right, whichever way it is reached", async ({ page }) => {
  const source = `<body><script>
    const colours = ['#f00', '#0f0', '#00f'];
    (function next() { document.body.style.background = colours.shift(); if (colours.length) setTimeout(next, 100) })()
  </script>`;
  await open(page, ["colours.html", source], [], "#step=end");
  const colour = () => page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d")?.getImageData(9, 9, 1, 1).data.join());
  expect(await colour()).toBe("0,0,255,255");
  await page.keyboard.press("4");
  const seen = new Set();
  for (; (await cursor(page)) > 0; await step(page, "ArrowLeft")) seen.add(await colour());
  expect([...seen]).toEqual(["0,0,255,255", "0,255,0,255", "255,0,0,255"]);
});

test("what a program prints or holds stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)></noscript>";
  await open(page, ["a.html", `<p title="${markup}"></p><script>const a = '${markup}'; console.log(a)</script>`], [], "#step=end");
  await expect(page.getByRole("log")).toHaveText(markup);
  await page.getByRole("tab", { name: "Variables" }).click();
  await expect(page.getByRole("tabpanel")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("variables open, calls are stepped over and out of, and a job tells its causes", async ({ page }) => {
  const source = "function inner(n) {\n  setTimeout(function later() {}, 5);\n  return n;\n}\nconst user = { name: 'Ada' };\ninner(1);\ninner(2);\nconsole.log('end');\n";
  await open(page, ["a.js", source]);
  await stepTo(page, "line 6.");
  await page.getByRole("button", { name: /^user/ }).click();
  await expect(page.getByRole("tabpanel").getByText('"Ada"', { exact: true })).toBeVisible();
  await step(page, "o");
  await expect(runningLine(page)).toHaveText("inner(2);");
  await stepTo(page, "line 2.");
  await expect(page.getByRole("tabpanel")).toContainText("n: 2");
  await step(page, "u");
  await expect(runningLine(page)).toHaveText("console.log('end');");
  await queue(page, "waiting").getByRole("button").first().click();
  await expect(page.getByRole("tabpanel", { name: "Causes" })).toContainText("setTimeout(function later() {}, 5);");
});

test("it plays to the end", async ({ page }) => {
  await open(page, ["a.js", "setTimeout(() => console.log('late'), 400)"]);
  await page.keyboard.press(" ");
  await expect(page.getByRole("status")).toContainText("nothing is left to run");
  await expect(page.getByRole("log")).toHaveText("late");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("a worker has a tab, with its own queues", async ({ page }) => {
  const source = "<script>new Worker(URL.createObjectURL(new Blob(['setTimeout(function inWorker() { console.log(1) }, 50)'])))</script>";
  await open(page, ["a.html", source], [], "#step=end");
  await page.getByRole("log").getByRole("button").click();
  await page.getByRole("button", { name: "Worker 1" }).click();
  await expect(queue(page, "stack")).toContainText("inWorker");
  await page.getByRole("button", { name: "Event loop", exact: true }).click();
  await expect(queue(page, "stack")).not.toContainText("inWorker");
});

test("a prediction is made by keyboard beside the source, and a wrong one leads to its step", async ({ page }) => {
  await open(page, ["a.js", "// Question: Which is first?\nsetTimeout(() => console.log('timer'));\nqueueMicrotask(() => console.log('micro'));"]);
  await expect(page.getByRole("region", { name: "Question" })).toContainText("Which is first?");
  await page.keyboard.press("g");
  const quiz = page.getByRole("dialog");
  await quiz.getByRole("button", { name: "timer" }).press("Enter");
  const [code, sheet] = [await page.getByRole("region", { name: "Source" }).boundingBox(), await quiz.boundingBox()];
  expect([code?.y, code?.width]).toEqual([sheet?.y, sheet?.width]);
  expect(await faults(page)).toEqual([]);
  await expect(quiz.getByRole("button", { name: "micro" })).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(quiz.getByRole("status")).toContainText("Output line 1 is");
  await page.keyboard.press("Enter");
  await expect(queue(page, "stack")).toContainText("queueMicrotask");
});

test("a race lists its orders, and leads to where they part", async ({ page }) => {
  await open(page, ["a.js", "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));"], ["--host", "node"]);
  await page.getByRole("tab", { name: "Orders 2" }).click();
  await page.getByRole("button", { name: /--schedule/ }).click();
  await expect(page.getByRole("status")).toContainText("Another order is possible");
  expect(await faults(page)).toEqual([]);
});

test("the focus stays in a queue whose job has gone", async ({ page }) => {
  await open(page, "bubbling.html", bubbling);
  await stepTo(page, "mutation observers");
  const list = queue(page, "microtasks").getByRole("group");
  await list.press("ArrowDown");
  await expect(list.getByRole("button").first()).toBeFocused();
  await step(page, "End");
  await expect(list).toBeFocused();
});

for (const [example, ...flags] of [["bubbling.html", ...bubbling], ["node-phases.js", "--host", "node", "--lang", "zh"]]) {
  test(`on a phone, ${example} keeps all that matters in sight and still`, async ({ page }) => {
    await page.setViewportSize(phone);
    await open(page, example, flags);
    const steps = await page.evaluate(async () => {
      const box = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();
      const slider = document.querySelector("[role=slider]") as Element;
      const all = [];
      while (slider.ariaValueNow !== slider.ariaValueMax) {
        const [line, listing] = [box(".fl-listing [aria-current]"), box(".fl-listing") as DOMRect];
        const places = [".fl-listing", ".fl-queues", ".fl-sentence", ".fl-transport"].map((selector) => box(selector) as DOMRect);
        all.push({
          places: JSON.stringify(places),
          inSight: places.every(({ bottom, right, height }) => bottom <= innerHeight && right <= innerWidth && height > 30),
          lineInSight: !line || (line.top >= listing.top - 1 && line.bottom <= listing.bottom + 1),
          said: document.querySelector("[role=status]")?.textContent,
        });
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        for (const at = slider.ariaValueNow; slider.ariaValueNow === at; ) await new Promise(requestAnimationFrame);
      }
      return all;
    });
    expect(steps.length).toBeGreaterThan(25);
    expect(new Set(steps.map(({ places }) => places)).size).toBe(1);
    expect(steps.filter(({ inSight, lineInSight }) => !inSight || !lineInSight)).toEqual([]);
    expect(new Set(steps.map(({ said }) => said)).size, "a screen reader has something new to say at each step").toBe(steps.length);
  });
}

for (const [colorScheme, viewport, example, ...flags] of [
  ["light", { width: 1360, height: 800 }, "bubbling.html", ...bubbling],
  ["dark", phone, "node-back-pressure.js", "--host", "node"],
] as const) {
  test(`axe finds nothing serious in any tab, in the ${colorScheme} theme`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await open(page, example, [...flags]);
    for (let i = 0; i < 30; i++) await step(page);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      expect.soft(await faults(page), await tab.innerText()).toEqual([]);
    }
    await page.keyboard.press("?");
    expect(await faults(page)).toEqual([]);
  });
}
