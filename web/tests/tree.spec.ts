import { editor, expect, exported, open, pane, test } from "./page.ts";

test("the selection links the editor, the tokens and the tree both ways", async ({ page }) => {
  await open(page, { "program.source": '("🙂", 2 * 3)', "program.panes": ["tokens", "tree"] });
  await pane(page, "Tokens").getByRole("option", { name: "Star" }).click();
  await expect(pane(page, "Tree").locator(".is-selected")).toHaveText("Operator*");
  await pane(page, "Tree").getByText("Chain").click();
  await expect(pane(page, "Tokens").getByRole("option", { selected: true })).toHaveCount(3);
  await editor(page).focus();
  await page.keyboard.type("6");
  await expect(editor(page)).toHaveText('("🙂", 6)');
});

test("a broken program still has a tree", async ({ page }) => {
  await open(page, { "program.source": "let x = ; x + 1", "program.panes": ["tree"] });
  await expect(pane(page, "Tree").locator(".is-missing")).toHaveText("Missing");
  await expect(pane(page, "Tree").getByText("Chain")).toBeVisible();
});

test("the outline is walked and folded by keyboard", async ({ page }) => {
  await open(page, {
    "program.source": " f (1 + 2) 3",
    "program.panes": ["tree"],
    "program.tree.form": "outline",
  });
  const outline = page.getByRole("tree");
  await expect(outline.getByRole("treeitem")).toHaveCount(9);
  for (let step = 0; step < 3; step++) await outline.press("ArrowDown");
  await expect(outline.getByRole("treeitem", { selected: true })).toContainText("Parenthesised");
  await outline.press("ArrowLeft");
  await expect(outline.getByRole("treeitem")).toHaveCount(5);
  // After an edit, the folded node's number may be another node's.
  await editor(page).press("End");
  await page.keyboard.type("4");
  await expect(outline.getByRole("treeitem")).toHaveCount(9);
});

test("the drawing exports as an SVG file that shows its text as text", async ({ page }) => {
  await open(page, { "program.source": '"<b>&"', "program.panes": ["tree"] });
  await expect(pane(page, "Tree").getByText("Literal")).toBeVisible();
  expect(`${await exported(page, "SVG")}`).toContain('>"&lt;b&gt;&amp;"</text>');
});

test("a 30,000-line program is edited with only the part in view drawn", async ({ page }) => {
  const lines = Array.from({ length: 30_000 }, (_, line) => `let value${line} = fn x -> x + ${line};`);
  await open(page, { "program.source": `${lines.join("\n")}\n`, "program.panes": ["tokens", "tree"] });
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("value7 123456");
  await expect(pane(page, "Tokens").getByRole("option", { selected: true })).toHaveText("30001:8Int123456");
  await expect(pane(page, "Tokens").getByRole("option", { selected: true })).toBeInViewport();
  await expect(pane(page, "Tree").locator(".is-selected")).toHaveText("Literal123456");
  expect(await page.locator("*").count()).toBeLessThan(3000);
});
