import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Diagnostic } from "#tarn";
import { Prose } from "#web/components/prose.tsx";
import { toElement } from "./to-element.ts";

const SHOWN = 500;

/** Underlines `diagnostics`, which must be about the text that `view` holds now. */
export function showSquiggles(view: EditorView, diagnostics: Diagnostic[]) {
  const { doc } = view.state;
  const squiggles = diagnostics.slice(0, SHOWN).map(({ severity, message, from, to, fix }) => ({
    severity,
    message,
    from: Math.min(from, doc.length),
    to: Math.min(to, doc.length),
    renderMessage: () => toElement(<Prose text={message} />),
    actions: (fix ? [fix] : []).map(({ title, edits }) => ({
      name: title.replaceAll("`", ""),
      apply: () => view.state.doc === doc && view.dispatch({ changes: edits, userEvent: "fix" }),
    })),
  }));
  view.dispatch(setDiagnostics(view.state, squiggles));
}
