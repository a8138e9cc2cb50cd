// The page's state is one flat record. A link or a draft is a copy of it, and a setting is one key of it.

import { computed, signal } from "@preact/signals";

/** Keys start with their workspace's name, or with `page`: `regex.source`, `program.types.step`. */
export type State = Readonly<Record<string, unknown>>;

/** Something to read and assign through `value`: a setting, or a plain signal. */
export interface Cell<T> {
  value: T;
}

interface SettingOptions {
  /** Says whether a value from a link can be used. By default it must have the shape of the initial value. */
  accepts?: (value: unknown) => boolean;
  /** The user's own work: links hold it even when unchanged, and changing it saves a draft. */
  work?: boolean;
}

export const state = signal<State>({});

const initialWork: Record<string, unknown> = {};

/** A value that links and drafts restore. It must be plain JSON, and is replaced whole, never mutated. */
export function setting<T>(key: string, initial: T, options: SettingOptions = {}): Cell<T> {
  const { accepts = (value) => hasShape(value, initial), work } = options;
  if (work) initialWork[key] = initial;
  const stored = computed(() => state.value[key]);
  const current = computed(() =>
    stored.value !== undefined && accepts(stored.value) ? (stored.value as T) : initial,
  );
  return {
    get value() {
      return current.value;
    },
    set value(next) {
      if (next === current.peek()) return;
      state.value = { ...state.peek(), [key]: next === initial && !work ? undefined : next };
    },
  };
}

/** A text that the user writes. */
export function textSetting(key: string, initial: string): Cell<string> {
  return setting(key, initial, { work: true });
}

/** One of a few names; the first is the initial one. */
export function choiceSetting<const T extends string>(key: string, choices: readonly [T, ...T[]]): Cell<T> {
  return setting(key, choices[0], { accepts: (value) => choices.includes(value as T) });
}

export const workspace = setting("page.workspace", "program");

/** What is on screen: the state of the page and of its current workspace. */
export function visibleState(): State {
  const owners = ["page.", `${workspace.value}.`];
  const entries = Object.entries({ ...initialWork, ...state.value });
  return Object.fromEntries(entries.filter(([key]) => owners.some((owner) => key.startsWith(owner))));
}

export function sameWork(left: State, right: State): boolean {
  return Object.entries(initialWork).every(
    ([key, initial]) => (left[key] ?? initial) === (right[key] ?? initial),
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function hasShape(value: unknown, model: unknown): boolean {
  if (model === null || model === undefined) return true;
  if (Array.isArray(model)) return Array.isArray(value) && value.every((item) => hasShape(item, model[0]));
  if (!isRecord(model)) return typeof value === typeof model;
  return isRecord(value) && Object.keys(model).every((key) => hasShape(value[key], model[key]));
}
