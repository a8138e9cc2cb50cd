// Prints the page's keystroke times beside a bare editor's, and the size of the first download.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { build } from "vite";
import { editor, expect, open, settled, test, watchMemory } from "../tests/page.ts";

const KEYSTROKES = 60;
const FRAME = 1000 / 60;

/** A program of about `lines` lines, with the cursor's place at its end. */
function program(lines: number): string {
  const declaration = (index: number) =>
    [
      `let rec walk${index} = fn (items: int list) -> fn total ->`,
      "  match items with",
      "  | [] -> total",
      `  | [first, ...rest] -> walk${index} rest (total + first * ${index});`,
    ].join("\n");
  return `${Array.from({ length: lines / 4 }, (_, index) => declaration(index)).join("\n")}\nwalk0 [1, 2] 1`;
}

interface Sample {
  /** From the key to the end of the next frame. */
  editor: number;
  /** From the key to the end of the frame that shows the pane's last change. */
  pane: number;
}

async function typeAndTime(page: Page, pause: number): Promise<Sample[]> {
  await editor(page).press("ControlOrMeta+End");
  await page.waitForTimeout(1500);
  const samples = await page.evaluateHandle(() => {
    const samples: Sample[] = [];
    let pressed = 0;
    const afterFrame = (field: keyof Sample) => {
      const [sample, since] = [samples.at(-1), pressed];
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => sample && Object.assign(sample, { [field]: performance.now() - since });
      requestAnimationFrame(() => port2.postMessage(null));
    };
    const onKey = ({ timeStamp }: Event) => {
      pressed = timeStamp;
      samples.push({ editor: 0, pane: 0 });
    };
    addEventListener("keydown", onKey, { capture: true });
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    for (const [field, selector] of [
      ["editor", ".cm-content"],
      ["pane", "[role=tabpanel]"],
    ] as const) {
      const element = document.querySelector(selector);
      let first: Sample | undefined;
      const onChange = () => {
        if (field === "pane" || first !== samples.at(-1)) afterFrame(field);
        first = samples.at(-1);
      };
      if (element) new MutationObserver(onChange).observe(element, everything);
    }
    return samples;
  });
  for (let count = 0; count < KEYSTROKES; count++) {
    await page.keyboard.press(count % 2 ? "Backspace" : "7");
    await page.waitForTimeout(pause + ((count * 7) % FRAME));
  }
  return samples.jsonValue();
}

function percentile(samples: Sample[], field: keyof Sample, share: number): number {
  const sorted = samples.map((sample) => sample[field]).sort((left, right) => left - right);
  return sorted[Math.floor(share * (sorted.length - 1))] ?? Number.NaN;
}

async function timeBareEditor(page: Page, source: string): Promise<Sample[]> {
  const lib = { entry: "web/bench/bare-editor.ts", formats: ["es" as const] };
  const built = await build({ configFile: false, logLevel: "silent", build: { lib, write: false } });
  const [result] = [built].flat();
  const script = result && "output" in result ? result.output[0].code : "";
  await page.route("**/bare", (route) =>
    route.fulfill({
      contentType: "text/html; charset=utf-8",
      body: '<script type="module" src="bare.js"></script>',
    }),
  );
  await page.route("**/bare.js", (route) => route.fulfill({ contentType: "text/javascript", body: script }));
  await page.route("**/program.mere", (route) => route.fulfill({ body: source }));
  await page.goto("bare");
  return typeAndTime(page, 150);
}

for (const lines of [200, 30_000]) {
  test(`keystrokes in ${lines} lines`, async ({ page }) => {
    const source = program(lines);
    const megabytes = await watchMemory(page);
    const bare = await timeBareEditor(page, source);
    const [median, slow] = [percentile(bare, "editor", 0.5), percentile(bare, "editor", 0.95)];
    console.log(`bare editor: median ${median.toFixed(1)} ms, 95th percentile ${slow.toFixed(1)} ms`);
    for (const pane of process.env.PANES?.split(",") ?? readdirSync("web/panes")) {
      await page.goto("about:blank");
      await open(page, { "program.source": source, "program.panes": [pane] });
      await settled(page);
      const samples = await typeAndTime(page, 150);
      const memory = (await megabytes()).toFixed(0);
      const ratio = percentile(samples, "editor", 0.5) / median;
      const frames = (percentile(samples, "pane", 0.95) - slow) / FRAME;
      // In a long program the next key comes before the pane has caught up.
      const later = lines <= 200 ? `, pane ${frames.toFixed(1)} frames later at the 95th percentile` : "";
      console.log(
        `${pane.padEnd(12)} editor ${ratio.toFixed(2)}× at the median${later}, ${memory} MB of wasm memory`,
      );
    }
  });
}

test("download before the first derivation", async ({ page, context, baseURL }) => {
  const paths = new Set<string>();
  // The whole compiler is held back, which proves that the first picture does without it.
  const wholeSize = statSync("pkg/tarn_bg.wasm").size;
  await context.route("**/*", (route) => {
    const path = `dist/${route.request().url().replace(`${baseURL}`, "") || "index.html"}`;
    if (statSync(path).size === wholeSize) return;
    paths.add(path);
    return route.continue();
  });
  await page.goto("./");
  await expect(page.getByRole("tabpanel", { name: "Types" })).toContainText("⊢");
  const sizes = [...paths]
    .map((path) => [path, gzipSync(readFileSync(path), { level: 9 }).length / 1000] as const)
    .sort(([, left], [, right]) => right - left);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  for (const [path, size] of [...sizes.slice(0, 8), ["gzipped in all", total] as const]) {
    console.log(`${size.toFixed(0).padStart(5)} kB ${path}`);
  }
});
