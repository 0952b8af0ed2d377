import { expect, linkTo, test } from "./fixtures.ts";

test("endless recursion is a RangeError, through a built-in too", async ({ site }) => {
  const ways = ["f()", "[1].forEach(f)", "[2, 1].sort(f)", "'a'.replace(/a/, f)", "({ get x() { f() } }).x", "new Proxy({}, { get: f }).x", "JSON.stringify({ toJSON: f })", "Reflect.apply(f, null, [])"];
  await site.open(linkTo(""));
  await site.write(ways.map((way) => `try { (function f() { ${way} })() } catch (e) { console.log(e.name) }`).join("\n"));
  await expect(async () => {
    await site.end();
    expect(await site.log.locator(".fl-text").allTextContents()).toEqual(ways.map(() => "RangeError"));
  }).toPass();
});

test("Stop ends any program, and what it did stays", async ({ site }) => {
  await site.open(linkTo(""));
  // An empty loop would meet its limit before the click, on a quick machine.
  for (const [i, endless] of ["while (true) String(Math.random())", "/^(a+)+\\1b/.test('a'.repeat(80))", "(function again() { queueMicrotask(again) })()"].entries()) {
    await site.write(`console.log('before ${i}');\n${endless}`);
    await expect(site.page).toHaveURL(/code=/);
    await site.page.waitForTimeout(1500); // for it to be well under way
    await site.button("Stop").click();
    await expect(site.sentence).toContainText("Stop button");
    await site.prints(`before ${i}`, "stopped by the Stop button");
  }
});

test("an edit gets past a program that is stuck", async ({ site }) => {
  await site.open(linkTo(""));
  await site.write("/^(a+)+\\1b/.test('a'.repeat(80))");
  await expect(site.button("Stop")).toBeEnabled();
  await site.write("console.log('free')");
  await site.prints("free");
});

test("a worker that dies is replaced, and the text stays", async ({ site }) => {
  await site.open(linkTo(""));
  const deaths = {
    "running out of memory": "const all = []; for (;;) all.push(new ArrayBuffer(1e8))",
    "endless recursion": "const a = {}; Object.setPrototypeOf(a, new Proxy(a, {})); a.missing",
  };
  for (const [cause, source] of Object.entries(deaths)) {
    await site.write(source);
    await expect(site.sentence).toContainText(cause);
    await expect(site.editor).toHaveText(source);
  }
  await site.write("console.log('alive')");
  await site.prints("alive");
});
