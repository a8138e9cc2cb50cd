// The peer for keystroke times: CodeMirror with nothing of Tarn's.

import { defaultKeymap, history } from "@codemirror/commands";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";

new EditorView({
  parent: document.body,
  doc: await (await fetch("program.mere")).text(),
  extensions: [
    history(),
    drawSelection(),
    lineNumbers(),
    keymap.of(defaultKeymap),
    EditorView.theme({ "&": { height: "96vh" } }),
    EditorView.contentAttributes.of({ "aria-label": "Program" }),
  ],
});
