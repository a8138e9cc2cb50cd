import { editor, expect, open, pane, test, type } from "./page.ts";

test("the Desugared pane explains sugar, and is linked to the source both ways", async ({ page }) => {
  await open(page, {
    "program.source": "abs ((* 20) 3)",
    "program.panes": ["desugared"],
    "program.selection": { from: 9, to: 9 },
  });
  const desugared = pane(page, "Desugared");
  await expect(desugared.locator(".listed-line")).toHaveText("abs ((fn __sec -> __sec * 20) 3)");
  await expect(desugared.locator(".selected")).toHaveText("20");
  await desugared.getByText("fn", { exact: true }).click();
  await expect(desugared.locator(".note")).toContainText("A section is a function");
  await editor(page).focus();
  await page.keyboard.type("abs");
  await expect(editor(page)).toHaveText("abs (abs 3)");
});

test("the Desugared pane draws only the lines in view", async ({ page }) => {
  const source = `${"let a = 1;\n".repeat(5000)}a + 77`;
  const end = { from: source.length, to: source.length };
  await open(page, { "program.source": source, "program.panes": ["desugared"], "program.selection": end });
  await expect(pane(page, "Desugared").getByText("77")).toBeInViewport();
  expect(await pane(page, "Desugared").locator(".listed-line").count()).toBeLessThan(200);
});

test("the Format pane shows the changes, the verdicts and each parenthesis's reason", async ({ page }) => {
  await open(page, { "program.source": "(1+2)*(3) // nine", "program.panes": ["format"] });
  const format = pane(page, "Format");
  await expect(format.locator(".listed-line")).toHaveText(["−(1+2)*(3) // nine", "+(1 + 2) * 3 // nine"]);
  await expect(format.getByRole("listitem")).toHaveText(["✓ same tree", "✓ same comments", "✓ fixpoint"]);
  await format.locator("[data-change=added] .noted").first().hover();
  await expect(format.locator(".note")).toHaveText("Precedence: + binds more loosely than *.");

  await format.getByRole("button", { name: "Canonical" }).click();
  await expect(format.getByRole("listitem").nth(1)).toHaveText("✗ comments dropped");
  await format.getByRole("group", { name: "Formatted program" }).press("ArrowRight");
  await expect(format.locator(".note")).toContainText("Precedence");

  await type(page, "1 +");
  await expect(format).toContainText("Left as it is.");
});

test("the Format button uses the pane's width", async ({ page }) => {
  await open(page, { "program.source": "[1, 2, 3] |> list_rev |> list_sum", "program.panes": ["format"] });
  await page.getByLabel("Width").fill("20");
  await page.getByRole("button", { name: "Format", exact: true }).click();
  await expect(editor(page).locator(".cm-line")).toHaveText(["[1, 2, 3]", "|> list_rev", "|> list_sum", ""]);
});

test("the formatter written in Mere agrees on the program and on itself", async ({ page }) => {
  await open(page, {
    "program.source": 'import "lexer.mere"; abs Box 1',
    "program.files": { "lexer.mere": "type box = Box of int;" },
    "program.panes": ["format"],
  });
  const verdict = pane(page, "Format").getByRole("status");
  await page.getByRole("button", { name: "this program" }).click();
  await expect(verdict).toContainText("All 34 bytes equal", { timeout: 20_000 });
  await page.getByRole("button", { name: "its own source" }).click();
  await expect(verdict).toContainText(/All [\d,]+ bytes of \d+ files equal/, { timeout: 60_000 });
});
