import { historyField } from "@codemirror/commands";
import { diagnosticCount } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { untracked } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "#tarn";
import type { Linked } from "#web/state/selection.ts";
import type { Cell } from "#web/state/settings.ts";
import { connect, unreported } from "./connect.ts";
import { type Mark, markLayer } from "./marks.ts";
import { type Setup, setup } from "./setup.ts";
import { showSquiggles } from "./squiggles.tsx";
import { views } from "./views.ts";

interface EditorProps extends Setup {
  /** The undo history is kept under this and the label while the editor is off screen. */
  name?: string;
  /** Assigning to it replaces the text, as one undo step. */
  text: Cell<string>;
  linked?: Linked;
  /** Pass undefined while they are pending: the old ones then move with the text. Likewise `marks`. */
  diagnostics?: Diagnostic[];
  marks?: readonly Mark[];
  /** Read once. */
  extensions?: Extension;
}

const ownMarks = markLayer();
const parked = new Map<string, EditorState>();

/** A text editor of one line or many. Tab moves on, as everywhere else on the page. */
export function Editor(props: EditorProps) {
  const { label, name, text, linked, singleLine, diagnostics, marks, extensions = [] } = props;
  const parent = useRef<HTMLDivElement>(null);
  // Edits that cancel out bring no new marks, though they may have erased some of the old.
  const [restorations, setRestorations] = useState(0);

  useLayoutEffect(() => {
    const key = `${label}/${name}`;
    const earlier = parked.get(key);
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: earlier?.doc ?? untracked(() => text.value),
      extensions: [
        extensions,
        earlier ? historyField.init(() => earlier.field(historyField)) : [],
        setup(props),
        ownMarks.extension,
      ],
    });
    const stop = connect(view, text, linked, () => setRestorations((count) => count + 1));
    views.set(text, view);
    return () => {
      stop();
      parked.set(key, view.state);
      if (views.get(text) === view) views.delete(text);
      view.destroy();
    };
  }, [text, label, name]);

  useLayoutEffect(() => {
    const view = views.get(text);
    if (view && !unreported.has(view) && diagnostics && diagnostics.length + diagnosticCount(view.state) > 0)
      showSquiggles(view, diagnostics);
  }, [diagnostics, restorations]);

  useLayoutEffect(() => {
    const view = views.get(text);
    if (view && !unreported.has(view) && marks) ownMarks.show(view, marks);
  }, [marks, restorations]);

  return <div ref={parent} class={singleLine ? "editor single-line" : "editor"} />;
}
