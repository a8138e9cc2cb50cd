// Prints the page's keystroke times beside a bare editor's.

import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { build } from "vite";
import { editor, open, settled, test, watchMemory } from "../tests/page.ts";
import { generated } from "./programs.ts";
import { print, type Row } from "./table.ts";

const KEYSTROKES = 200;
const PAUSE = 100;
const FRAME = 1000 / 60;
/** A digit typed after this changes what every pane shows. */
const TYPED_AFTER = "width * height + 0";

/** In milliseconds since a key. */
interface Frame {
  /** The display's beat that started it. */
  beat: number;
  end: number;
}

/** The frames that show a key's effect. */
interface Sample {
  editor?: Frame;
  /** The pane's last change. */
  pane?: Frame;
}

/** Runs in the page. */
function startTiming(): Sample[] {
  const samples: Sample[] = [];
  let pressed = 0;
  const onKey = ({ timeStamp }: Event) => {
    pressed = timeStamp;
    samples.push({});
  };
  addEventListener("keydown", onKey, { capture: true });

  function noteFrameEnd(field: keyof Sample) {
    const [sample, since] = [samples.at(-1), pressed];
    const note = (beat: number) => {
      if (sample) sample[field] = { beat: beat - since, end: performance.now() - since };
    };
    // The priority puts it ahead of the worker's answers, which wait for the same frame to end.
    requestAnimationFrame((beat) => scheduler.postTask(() => note(beat), { priority: "user-blocking" }));
  }

  function onChange(selector: string, react: () => void) {
    const element = document.querySelector(selector);
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    if (element) new MutationObserver(react).observe(element, everything);
  }
  let timed = 0;
  onChange(".cm-content", () => {
    if (timed < samples.length) noteFrameEnd("editor");
    timed = samples.length;
  });
  onChange("[role=tabpanel]", () => noteFrameEnd("pane"));
  return samples;
}

async function typeAndTime(page: Page): Promise<Sample[]> {
  await editor(page).focus();
  await page.waitForTimeout(1500);
  const samples = await page.evaluateHandle(startTiming);
  for (let count = 0; count < KEYSTROKES; count++) {
    await page.keyboard.press(count % 2 ? "Backspace" : "7");
    // Keys must fall at every point of a frame.
    await page.waitForTimeout(PAUSE + ((count * 7) % FRAME));
  }
  return samples.jsonValue();
}

function percentile(values: number[], share: number): number {
  return (
    values.toSorted((left, right) => left - right)[Math.floor(share * (values.length - 1))] ?? Number.NaN
  );
}

function latency(samples: Sample[], field: keyof Sample, share: number): number {
  return percentile(
    samples.flatMap((sample) => sample[field]?.end ?? []),
    share,
  );
}

/** For each key, how many beats of the display pass between showing it in the editor and in the pane. */
function framesBehind(samples: Sample[]): number[] {
  return samples.flatMap(({ editor, pane }) => {
    if (!editor || !pane) return [];
    const shownAt = ({ end }: Frame) => Math.ceil((end - editor.beat) / FRAME);
    return shownAt(pane) - shownAt(editor);
  });
}

async function openBareEditor(page: Page, source: string, cursor: number) {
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
  await page.route("**/program.json", (route) => route.fulfill({ json: { source, cursor } }));
  await page.goto("bare");
}

for (const lines of [200, 30_000]) {
  test(`keystrokes in ${lines} lines`, async ({ page }) => {
    const source = generated(lines);
    const cursor = source.indexOf(TYPED_AFTER) + TYPED_AFTER.length;
    const megabytes = await watchMemory(page);
    await openBareEditor(page, source, cursor);
    const bare = await typeAndTime(page);
    const [median, slow] = [latency(bare, "editor", 0.5), latency(bare, "editor", 0.95)];

    const rows: Row[] = [];
    for (const pane of process.env.PANES?.split(",") ?? readdirSync("web/panes")) {
      await page.goto("about:blank");
      const selection = { from: cursor, to: cursor };
      await open(page, { "program.source": source, "program.selection": selection, "program.panes": [pane] });
      await settled(page);
      const samples = await typeAndTime(page);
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
