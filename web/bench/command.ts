// Timing a native command.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { time } from "./time.ts";

export const { TARN = "target/release/tarn" } = process.env;

/** Gives a function that saves a file until the benchmarks end, and returns its path. */
export function scratchFolder(): (name: string, text: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "tarn-bench-"));
  test.afterAll(() => rmSync(folder, { recursive: true }));
  return (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
}

export function commandTime(command: string, operands: string[], cwd = "."): number {
  return time(() => {
    const { status } = spawnSync(resolve(command), operands, { stdio: "ignore", cwd });
    expect(status, [command, ...operands].join(" ")).toBe(0);
  });
}
