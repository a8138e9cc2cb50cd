import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  downloaded,
  drop,
  editor,
  expect,
  fragmentFor,
  menu,
  open,
  pane,
  stopClock,
  test,
  type,
} from "./page.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const saved = (page: Page, text: string) =>
  expect.poll(() => page.evaluate(() => JSON.stringify({ ...localStorage }))).toContain(text);

function fillStorage(page: Page) {
  return page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // That much no longer fits.
      }
    }
  });
}

test("a shared link opens in a fresh profile, with Hangul and emoji intact", async ({ page, browser }) => {
  const source = 'print "안녕 🙂"';
  await open(page, { "program.panes": ["tokens"] });
  await type(page, source);
  await page.keyboard.press("Shift+Home");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);

  const visitor = await browser.newPage();
  await visitor.goto(link);
  await expect(editor(visitor)).toHaveText(source);
  await expect(pane(visitor, "Tokens").getByRole("option", { selected: true })).toHaveCount(2);
  await visitor.close();
});

for (const [name, fragment, message] of [
  ["cut short", fragmentFor({ "program.source": "1 + 2 + 3 + 4" }).slice(0, -9), "This link is damaged"],
  ["from a newer release", "#v9.abc", "made by a newer Tarn"],
  [
    "that inflates hugely",
    `#v1.${deflateSync(Buffer.alloc(2 ** 26)).toString("base64url")}`,
    "limit of 16 MB",
  ],
] as const) {
  test(`a link ${name} gets a message and a working page`, async ({ page }) => {
    await page.goto(`./${fragment}`);
    await expect(page.getByRole("log")).toContainText(message);
    await expect(editor(page)).toContainText("let ");
  });
}

test("values of the wrong shape in a link are ignored", async ({ page }) => {
  await open(page, {
    "program.source": "1",
    "program.panes": ["nowhere"],
    "program.typing": 7,
    "program.files": { "a.mere": 1 },
    "program.selection": { from: -5, to: 1e9 },
    "page.exercise": "none",
  });
  await expect(editor(page)).toHaveText("1");
  await expect(pane(page, "Tokens").getByRole("option")).toHaveCount(1);
});

test("text from a link stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await open(page, {
    "program.source": `"${markup}"`,
    "program.panes": ["tokens", "tree"],
    "page.exercise": { prompt: `${markup} [a](javascript:alert(1))`, task: { kind: "regex", model: "a" } },
  });
  await expect(pane(page, "Tokens")).toContainText(markup);
  await expect(page.getByRole("region", { name: "Exercise" })).toContainText(markup);
  await expect(page.locator("main img, main a")).toHaveCount(0);
});

test("a long link comes with the offer of a file, which opens again", async ({ page }) => {
  const source = Array.from({ length: 900 }, (_, index) => (index * 7919) % 10007).join(" + ");
  await open(page, { "program.source": `// sum\n${source}` });
  await page.getByRole("button", { name: "Share" }).click();
  const buffer = await downloaded(page, () => page.getByRole("button", { name: "Save as a file" }).click());

  await type(page, "0");
  const choosing = page.waitForEvent("filechooser");
  await menu(page, "File", "Open…");
  await (await choosing).setFiles({ name: "playground.tarn", mimeType: "application/json", buffer });
  await expect(editor(page)).toContainText("// sum0 + 7919");
});

test("the last keystroke survives a reload", async ({ page }) => {
  await open(page, { "program.source": "1" });
  await editor(page).waitFor();
  await stopClock(page);
  await type(page, "40 + 2");
  await page.reload();
  await page.clock.resume();
  await expect(editor(page)).toHaveText("40 + 2");
});

test("a link opens over a draft, and the draft can be had back", async ({ page }) => {
  await page.goto("./");
  await type(page, "my_own_work");
  await open(page, { "program.source": "from_a_link" });
  await expect(editor(page)).toHaveText("from_a_link");
  await menu(page, "File", "Drafts…");
  await page.getByRole("button", { name: "my_own_work" }).click();
  await expect(editor(page)).toHaveText("my_own_work");
});

for (const [workspace, label, example] of [
  ["regex", "Regex", "An identifier"],
  ["scanner", "Token rules", "Mere's own"],
  ["subtypes", "Type S", "Lists are covariant"],
] as const) {
  test(`an example in the ${workspace} workspace leaves the work that it replaces in a draft`, async ({
    page,
  }) => {
    await open(page, { "page.workspace": workspace, "regex.tab": "thompson" });
    await type(page, "mine", label);
    await saved(page, "mine");
    await menu(page, "Examples", example);
    await expect(editor(page, label)).not.toHaveText("mine");
    await page.reload();
    await menu(page, "File", "Drafts…");
    await page.getByRole("button", { name: /^mine/ }).click();
    await expect(editor(page, label)).toHaveText("mine");
  });
}

test("looking at examples and opening files adds no drafts", async ({ page }) => {
  await open(page, { "page.workspace": "regex" });
  await type(page, "mine", "Regex");
  for (const example of ["An identifier", "A number"]) await menu(page, "Examples", example);
  for (const name of ["a.mere", "b.mere"]) await drop(page, name, "1");
  await expect(page.getByRole("tab", { name: "b.mere" })).toBeVisible();
  await menu(page, "File", "Drafts…");
  await expect(page.locator(".drafts code")).toHaveText(["mine"]);
});

test("Undo puts a deleted draft back in its place in the list", async ({ page }) => {
  await open(page);
  await type(page, "earlier");
  await menu(page, "Examples", "Polymorphism");
  await type(page, "later");
  await saved(page, "later");
  await menu(page, "File", "Drafts…");
  await page.getByRole("button", { name: "Delete this draft" }).last().click();
  await expect(page.locator(".drafts code")).toHaveText(["later"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator(".drafts code")).toHaveText(["later", "earlier"]);
});

test("two tabs keep a draft each, and a new visit resumes the later", async ({ page, context }) => {
  await page.goto("./");
  await type(page, "first_tab");
  await saved(page, "first_tab");
  const other = await context.newPage();
  await other.goto("./");
  await expect(editor(other)).toHaveText("first_tab");
  await type(other, "second_tab");
  await saved(other, "second_tab");
  await saved(other, "first_tab");
  await page.reload();
  await expect(editor(page)).toHaveText("first_tab");
});

test("without storage the page says so and works", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await open(page, { "program.panes": ["tokens"] });
  await type(page, "1 + 2");
  await expect(page.getByRole("log")).toContainText("Drafts cannot be saved");
  await expect(pane(page, "Tokens").getByRole("option")).toHaveCount(3);
});

test("once storage is full, a reload shows what the address holds, and not the last that was stored", async ({
  page,
}) => {
  await open(page, { "program.source": "1" });
  await type(page, "stored");
  await saved(page, "stored");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await editor(page).press("!");
  await expect(page.getByRole("log")).toContainText("Keep the link");
  await page.reload();
  await expect(editor(page)).toHaveText("stored!");
});

test("work that storage had no room for is offered back when an example replaces it", async ({ page }) => {
  await open(page, { "program.source": "1", "program.files": { "lib.mere": "2" } });
  await fillStorage(page);
  await type(page, "my_own_work");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await menu(page, "Examples", "Polymorphism");
  await expect(editor(page)).toContainText("pair_up");
  await page.evaluate(() => localStorage.clear());
  await page.getByRole("button", { name: "Bring it back" }).click();
  await expect(editor(page)).toHaveText("my_own_work");
  await expect(page.getByRole("tab", { name: "lib.mere" })).toBeVisible();
  await saved(page, "my_own_work");

  await fillStorage(page);
  await type(page, "much_more_of_my_own_work");
  await expect(page.getByRole("log")).toContainText("Drafts cannot be saved");
});

test("going back at once from one link to another shows the first again", async ({ page }) => {
  await open(page, { "program.source": "111" });
  await expect(page).not.toHaveURL(new RegExp(fragmentFor({ "program.source": "111" })));
  await stopClock(page);
  await open(page, { "program.source": "222" });
  await expect(editor(page)).toHaveText("222");
  await page.goBack();
  await expect(editor(page)).toHaveText("111");
});
