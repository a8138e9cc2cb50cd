import { useLayoutEffect, useRef } from "preact/hooks";
import { type Cell, setting } from "./settings.ts";

/** The ids of the nodes that the user has folded, or unfolded. */
export function foldSetting(key: string): Cell<number[]> {
  const accepts = (value: unknown) => Array.isArray(value) && value.every((id) => id === id >>> 0);
  return setting<number[]>(key, [], { accepts });
}

/** Folds go by position, so they end with their `subject`. Those that come with a new one, as in a link, stay. */
export function useFoldsOf(subject: string, ids: Cell<number[]>) {
  const before = useRef({ subject, ids: ids.value });
  useLayoutEffect(() => {
    const isLeftOver = before.current.subject !== subject && before.current.ids === ids.value;
    if (isLeftOver && ids.value.length > 0) ids.value = [];
    before.current = { subject, ids: ids.value };
  });
}
