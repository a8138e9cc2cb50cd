// Ties what a pane shows to the source in the editor.

import { useLayoutEffect } from "preact/hooks";
import { linkTo, type Span } from "#web/state/selection.ts";
import { linked, pointed } from "./state.ts";

/** A span as the compiler gives it for things that may have no source. */
type Range = [from: number, to: number] | null | undefined;

export function spanOf(range: Range): Span | null {
  return range ? { from: range[0], to: range[1] } : null;
}

export function linkToSource(range: Range) {
  const span = spanOf(range);
  return span ? linkTo(linked, span) : {};
}

/** Keeps `span` marked in the editor for as long as it is given. */
export function usePointAt(span: Span | null | undefined) {
  useLayoutEffect(() => {
    if (!span) return;
    const mark = { from: span.from, to: span.to };
    pointed.value = mark;
    return () => {
      if (pointed.value === mark) pointed.value = null;
    };
  }, [span?.from, span?.to]);
}
