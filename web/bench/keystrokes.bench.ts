// Prints the page's keystroke times beside a bare editor's.

import { readdirSync } from "node:fs";
import { open, settled, test, watchMemory } from "../tests/page.ts";
import { generated } from "./programs.ts";
import { print, type Row } from "./table.ts";
import { framesBehind, latency, openBareEditor, percentile, typeAndTime } from "./typing.ts";

const KEYS = Array.from({ length: 200 }, (_, count) => (count % 2 ? "Backspace" : "7"));
const PAUSE = 100;
/** A digit typed after this changes what every pane shows. */
const TYPED_AFTER = "width * height + 0";

for (const lines of [200, 30_000]) {
  test(`keystrokes in ${lines} lines`, async ({ page }) => {
    const source = generated(lines);
    const cursor = source.indexOf(TYPED_AFTER) + TYPED_AFTER.length;
    const megabytes = await watchMemory(page);
    await openBareEditor(page, source, cursor);
    const bare = await typeAndTime(page, KEYS, PAUSE);
    const [median, slow] = [latency(bare, "editor", 0.5), latency(bare, "editor", 0.95)];

    const rows: Row[] = [];
    for (const pane of process.env.PANES?.split(",") ?? readdirSync("web/panes")) {
      await page.goto("about:blank");
      const selection = { from: cursor, to: cursor };
      await open(page, { "program.source": source, "program.selection": selection, "program.panes": [pane] });
      await settled(page);
      const samples = await typeAndTime(page, KEYS, PAUSE);
      const behind = framesBehind(samples);
      rows.push({
        pane,
        "editor ÷ bare, median": latency(samples, "editor", 0.5) / median,
        "95th percentile": latency(samples, "editor", 0.95) / slow,
        // In a long program the next key comes before the pane has caught up.
        ...(lines <= 200 && {
          "pane, frames behind": percentile(behind, 0.95),
          "keys over one": behind.filter((frames) => frames > 1).length,
          "pane − bare, ms": latency(samples, "pane", 0.95) - slow,
        }),
        "wasm memory, MB": await megabytes(),
      });
    }
    print(`bare editor: median ${median.toFixed(1)} ms, 95th percentile ${slow.toFixed(1)} ms`, rows);
  });
}
