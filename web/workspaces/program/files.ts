// A program's files. The open one is in `source`, and it is the one that is checked and run.

import { batch } from "@preact/signals";
import { catchUp } from "#web/state/held-back.ts";
import type { Span } from "#web/state/selection.ts";
import { files, path, selection, source } from "./state.ts";

const START: Span = { from: 0, to: 0 };
const cursors = new Map<string, Span>();

export function fileNames(): string[] {
  const rank = (name: string) => Number(name !== "main.mere");
  return [...new Set([path.value, ...Object.keys(files.value)])].sort(
    (left, right) => rank(left) - rank(right) || left.localeCompare(right),
  );
}

export function switchTo(name: string, place = cursors.get(name) ?? START) {
  catchUp();
  const all = new Map(Object.entries(files.value)).set(path.value, source.value);
  cursors.set(path.value, selection.value);
  batch(() => {
    source.value = all.get(name) ?? "";
    all.delete(name);
    files.value = Object.fromEntries(all);
    path.value = name;
    selection.value = place;
  });
}

/** Adds a file, or replaces the one of that name, and shows it. */
export function openFile(name: string, text: string) {
  batch(() => {
    switchTo(name, START);
    source.value = text;
  });
}

export function closeOpenFile() {
  const closed = path.value;
  const next = fileNames().find((name) => name !== closed);
  if (next === undefined) return;
  batch(() => {
    switchTo(next);
    files.value = Object.fromEntries(Object.entries(files.value).filter(([name]) => name !== closed));
  });
}
