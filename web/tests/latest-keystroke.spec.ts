// The page hears of a keystroke after a frame, or after a pause in a long text. Nothing may act on the text before it.

import type { Page } from "@playwright/test";
import { editor, expect, menu, open, settled, stopClock, test } from "./page.ts";

/** Long enough that completion starts before the pause is over. */
const PADDING = `// ${"padding ".repeat(12)}\n`.repeat(15_000);

async function openAtEnd(page: Page, source: string, files = {}) {
  const assisted = page.waitForResponse(/assistance.*\.js/);
  await open(page, { "program.source": source, "program.files": files, "program.panes": ["tokens"] });
  await editor(page).press("ControlOrMeta+End");
  await assisted;
  await settled(page);
}

const lastLine = (page: Page) => page.locator(".cm-line").last();

test("a shortcut acts on the latest keystroke", async ({ page }) => {
  await openAtEnd(page, "1");
  await stopClock(page);
  await page.keyboard.type(".5");
  await page.keyboard.press("Control");
  await expect(page.locator(".status-line .verdict")).toHaveText("✓ float");
});

test("Format leaves a text alone that was typed in while it worked", async ({ page }) => {
  await openAtEnd(page, "1+   2");
  await page.keyboard.press("Home");
  await stopClock(page);
  await editor(page).evaluate((content) => {
    content.dispatchEvent(
      new KeyboardEvent("keydown", { key: "F", keyCode: 70, ctrlKey: true, shiftKey: true }),
    );
    document.execCommand("insertText", false, "3");
  });
  await settled(page);
  expect(await editor(page).textContent()).toBe("31+   2");
});

test("F12 finds the name just typed, and going to its file keeps it", async ({ page }) => {
  await openAtEnd(page, 'import "lib.mere"; one', { "lib.mere": "let one = 1; let ones = 11;" });
  await stopClock(page);
  await page.keyboard.type("s");
  await page.keyboard.press("F12");
  await expect(editor(page)).toContainText("let one");
  await page.clock.resume();
  await editor(page).press("x");
  await expect(editor(page)).toHaveText("let one = 1; let x = 11;");
  await page.getByRole("tab", { name: "main.mere" }).click();
  await expect(editor(page)).toHaveText('import "lib.mere"; ones');
});

test("completion in a long text replaces the word being typed, and no more", async ({ page }) => {
  await openAtEnd(page, `${PADDING}let quotient = 42; abs`);
  await page.keyboard.type(" quoti");
  await page.getByRole("option", { name: /^quoti.*int$/ }).click();
  await expect(lastLine(page)).toHaveText("let quotient = 42; abs quotient");
});

test("a link that arrives leaves the latest keystroke in the draft", async ({ page }) => {
  await openAtEnd(page, "my_own");
  await stopClock(page);
  await page.keyboard.type("_work");
  await open(page, { "program.source": "from_a_link" });
  await expect(editor(page)).toHaveText("from_a_link");
  await page.clock.resume();
  await menu(page, "File", "Drafts…");
  await expect(page.getByRole("dialog")).toContainText("my_own_work");
});

test("colours and underlines come back when a character is erased and typed again at once", async ({
  page,
}) => {
  await openAtEnd(page, "not 1");
  await stopClock(page);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("1");
  await page.clock.resume();
  await expect(page.locator(".cm-content .token-literal")).toHaveText("1");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("1");
});

test("closing the tab keeps the latest keystroke for the next visit", async ({ page, context }) => {
  await openAtEnd(page, "my_own");
  await stopClock(page);
  await page.keyboard.type("_work");
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  const next = await context.newPage();
  await next.clock.resume();
  await next.goto("./");
  await expect(editor(next)).toHaveText("my_own_work");
});
