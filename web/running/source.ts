// Ties what the running panes show to the source in the editor.

import { useEffect } from "preact/hooks";
import { linkTo, type Span } from "#web/state/selection.ts";
import { textSetting } from "#web/state/settings.ts";
import { linked, pointed } from "#web/workspaces/program/state.ts";

/** The program's standard input. */
export const input = textSetting("program.run.input", "");

export function linkToSource(source: [number, number] | null) {
  return source ? linkTo(linked, { from: source[0], to: source[1] }) : {};
}

/** Keeps `span` marked in the editor for as long as it is given. */
export function usePointAt(span: Span | null | undefined) {
  useEffect(() => {
    if (!span) return;
    pointed.value = { from: span.from, to: span.to };
    return () => {
      pointed.value = null;
    };
  }, [span?.from, span?.to]);
}
