// Types an hour's keystrokes as fast as the page answers them, and prints what it holds on to meanwhile.

import { readdirSync } from "node:fs";
import { editor, expect, open, settled, test, watchMemory } from "../tests/page.ts";
import { generated } from "./programs.ts";
import { print, type Row } from "./table.ts";

/** Five keys a second. */
const KEYSTROKES = 5 * 3600;
const ROUNDS = 6;

test("an hour of typing", async ({ page, context }) => {
  const wasmMegabytes = await watchMemory(page);
  const source = generated(200);
  const cursor = source.indexOf("let post0");
  await open(page, {
    "program.source": source,
    "program.selection": { from: cursor, to: cursor },
    "program.panes": ["tokens"],
  });
  const tabs = page.getByRole("tablist", { name: "Pane" }).getByRole("tab");
  const panes = readdirSync("web/panes").length;
  await expect(tabs).toHaveCount(panes);
  const devtools = await context.newCDPSession(page);

  const rows: Row[] = [];
  let typed = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    for (let pane = 0; pane < panes; pane++) {
      await tabs.nth(pane).click();
      await editor(page).focus();
      // Each line is new, so no cache can have seen the text before.
      while (typed < (KEYSTROKES / ROUNDS) * (round - 1 + (pane + 1) / panes)) {
        const line = `let sum${typed} = fn items -> list_sum items + ${typed}; `;
        for (const key of [...line, ...Array(line.length).fill("Backspace")]) {
          await page.keyboard.press(key);
          await page.evaluate(() => new Promise(requestAnimationFrame));
          typed++;
        }
      }
    }
    await settled(page);
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    rows.push({
      keystrokes: `${typed}`,
      "wasm, MB": await wasmMegabytes(),
      "page's heap, MB": usedSize / 2 ** 20,
      nodes: `${nodes}`,
      listeners: `${jsEventListeners}`,
    });
  }
  print("after each ten minutes' worth", rows);
});
