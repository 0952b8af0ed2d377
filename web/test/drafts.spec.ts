import { expect, linkTo, Site, test } from "./fixtures.ts";

const sources = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")).map((key) => JSON.parse(localStorage[key]).source).sort());

test.beforeEach(({ server }) => {
  server.held = /engine/; // none of this may need it
});

test("a draft of version 1 opens, and one that cannot be read is left alone", async ({ site, page }) => {
  // This entry must open in every later version.
  const stored = {
    "frameloop.draft.a1": '{"version":1,"saved":1790000000000,"name":"untitled.js","source":"console.log(\\"草稿\\")","host":"node10","question":"Why?"}',
    "frameloop.draft.b2": '{"version":2,"saved":1790000000001}',
    "frameloop.draft.c3": "{",
  };
  await site.open();
  await page.evaluate((entries) => Object.assign(localStorage, entries), stored);
  await page.goto(site.url);
  await expect(site.editor).toHaveText('console.log("草稿")');
  await expect(page.getByLabel("Host")).toHaveValue("node10");
  await site.button("Drafts").click();
  await expect(page.getByText("left as it is")).toHaveCount(2);
  await site.button("Delete").click();
  await site.button("Undo").click();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

test("an edit survives a reload and a crash", async ({ site, page, context }) => {
  await site.open();
  await site.write("// mine");
  await page.reload();
  await expect(site.editor).toHaveText("// mine");
  await site.write("// mine, again");
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
  const next = new Site(await context.newPage(), site.url);
  await next.page.goto(site.url);
  await expect(next.editor).toHaveText("// mine, again");
});

test("a link never overwrites a draft, and back and forward work", async ({ site, page }) => {
  await site.open("#example=sync-promise-timeout");
  const example = await site.editor.textContent();
  await site.write("// mine");
  await site.open(linkTo("// theirs"));
  await expect(site.editor).toHaveText("// theirs");
  await site.write("// theirs, edited");
  expect(await sources(page)).toEqual(["// mine", "// theirs, edited"]);
  for (const text of ["// theirs", "// mine", example]) {
    await page.goBack();
    await expect(site.editor).toHaveText(text);
  }
  await page.goForward();
  await expect(site.editor).toHaveText("// mine");
  await site.button("New").click();
  await expect(site.editor).toBeFocused();
  await page.keyboard.type("1");
  expect(await sources(page)).toEqual(["// mine", "// theirs, edited", "1"]);
});

test("two tabs that edit one draft both keep their text", async ({ site, page, context }) => {
  await site.open();
  await site.write("// both");
  const other = new Site(await context.newPage(), site.url);
  await other.page.goto(site.url);
  await other.write("// second");
  await expect.poll(() => sources(page)).toEqual(["// second"]);
  await site.write("// first");
  expect(await sources(page)).toEqual(["// first", "// second"]);
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(site.editor).toHaveText("// first");
  await expect(other.editor).toHaveText("// second");
});

test("a browser that will not store the text is not kept quiet about", async ({ site, page }) => {
  await site.open();
  await page.evaluate(() => {
    for (let size = 2 ** 23, i = 0; size >= 1; i++) {
      try {
        localStorage[i] = "x".repeat(size);
      } catch {
        size /= 2;
      }
    }
  });
  await site.write("// mine");
  await expect(site.alert).toContainText("will not store your edits");
});
