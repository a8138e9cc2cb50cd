// The peer for keystroke times: CodeMirror with nothing of Tarn's.

import { defaultKeymap, history } from "@codemirror/commands";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";

const { source, cursor }: { source: string; cursor: number } = await (await fetch("program.json")).json();

new EditorView({
  parent: document.body,
  doc: source,
  selection: { anchor: cursor },
  extensions: [
    history(),
    drawSelection(),
    lineNumbers(),
    keymap.of(defaultKeymap),
    EditorView.theme({ "&": { height: "96vh" } }),
    EditorView.contentAttributes.of({ "aria-label": "Program" }),
  ],
});
