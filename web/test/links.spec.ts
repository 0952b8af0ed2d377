import { expect, linkTo, Site, test } from "./fixtures.ts";

// Links of version 1 are on other people's pages. These must open in every later version: add to them, and never change one.
const pinned = {
  question: "#v=1&code=eJxtyzEKwkAQRuGrLH-VwJIDRNTaXrBJEzajO5LdwcykCp5D9ARWlt4onkMU7Gzf45uQ20SoMbSBqqPCQ2Ucwicp2ZYTyWhFUbrlygXJKj1VvRyKBvPj9ro85-u9QVkumqxkm5So49boL-Df_QJ4RFFDjSwdweM0khpLRo1d5BAdq9vzoLbG-Q1ZkTpM",
  input: "#v=1&code=eJx1jkEKwjAURK9SZqUQS6q7oJ5DsC5s-rHBND8kv7ZFencpLsXVwPCGN2-Ee08wuJed9B4KmYdk1-bYcDsXWWZPpxoduUcnpthrHacaBQfrnX2ealgOmT2Vnh8belGQ0npHQS7bGmcodJwFBk3iMVOCggtxkAxzfUPmuKoiuyCUdi2PAQoTzEErzN8Qtx6stF7Uz2CIf_FquS0f7CxG8g&step=9999",
  schedule: "#v=1&code=eJyrVspLzE1VslIqSkxO1csqVtJRKs4vLUoGCRWnloRk5qbml5ZoaGgq2NopJOfnFefnpOrl5KdrxCg9XTfr2fRtT2euiFHS1LSOyStOLfHMzU1NyUwsScWqIRMmC9agpKOUkV9comSllJefkgqyNzkjNaU0B2RzmZGuoUFusa6BnqFSLQBmljd9&step=9999",
};

test("links of version 1 open", async ({ site, page }) => {
  await site.open(pinned.question);
  await expect(page.getByText("Which is first?")).toBeVisible();
  await expect(page.getByLabel("Host")).toHaveValue("node");
  await site.end();
  await site.prints("immediate", "定时器");
  await site.open(pinned.input);
  await site.prints("30");
  await site.open(pinned.schedule);
  await site.prints("定时器", "immediate");
});

test("a link that cannot be opened says why", async ({ site }) => {
  const whole = linkTo("console.log('a program that is long enough')");
  const links = [
    [whole.slice(0, -9), "damaged"],
    [whole.replace("v=1", "v=2"), "later version"],
    [whole.slice(0, 40) + (whole[40] === "A" ? "B" : "A") + whole.slice(41), "damaged"],
    [linkTo("x".repeat(30_000_000)), "too large"],
    [linkTo("", { host: "deno" }), "damaged"],
    [`#v=1&code=${"A".repeat(300_000)}`, "too large"],
    ["#example=<b>none</b>", "no example called “<b>none</b>”"],
  ];
  for (const [link, said] of links) {
    await site.open(link);
    await expect(site.alert).toContainText(said);
    expect(site.page.url()).not.toContain("bubbling");
  }
});

test("Share gives a link to the same clicks and the same step", async ({ site, page, context }) => {
  await site.open();
  await site.clickPage(200, 130);
  await expect(page).toHaveURL(/code=/);
  await site.end();
  await expect(site.log).toContainText("timeout outer");
  await site.log.getByText("promise outer").click();
  await expect(site.log).not.toContainText("timeout outer");
  await page.waitForTimeout(500);
  await site.button("Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/step=/);
  const other = new Site(await context.newPage(), await page.getByLabel("Link", { exact: true }).inputValue());
  await other.open();
  await expect(other.sentence).toHaveText(await site.sentence.textContent());
  await expect(other.log).toHaveText(await page.locator("[role=log]").textContent());
});

test("the tag embeds a program and its question in an article", async ({ site, page, server }) => {
  await site.open(linkTo("console.log('<img src=x>')"));
  await site.button("Share").click();
  await page.getByLabel("Question for the reader").fill('Is "<b>" text?');
  await page.waitForTimeout(300);
  server.pages["article.html"] = `<main style="width: 700px">${await page.getByLabel("Embed in an article").inputValue()}</main>`;
  await page.goto(`${site.url}article.html`);
  const frame = page.frameLocator("iframe");
  await expect(frame.getByText('Is "<b>" text?')).toBeVisible();
  await frame.locator(".fl-sentence").press("End");
  await expect(frame.getByRole("log")).toContainText("<img src=x>");
  await expect(frame.getByRole("link", { name: "Open in frameloop" })).not.toHaveAttribute("href", /embed/);
  expect(await frame.locator("html").evaluate((html) => [html.scrollWidth - html.clientWidth, html.scrollHeight - html.clientHeight])).toEqual([0, 0]);
});
