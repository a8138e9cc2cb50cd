// Prints the size of the first download.

import { readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "../tests/page.ts";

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
