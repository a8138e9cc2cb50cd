// The CodeMirror extensions that every editor has.

import "./styles.ts";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
  ViewPlugin,
} from "@codemirror/view";

export interface Setup {
  /** Its accessible name. */
  label: string;
  singleLine?: boolean;
  /** Shown while it is empty. */
  hint?: string;
}

export function setup({ label, singleLine, hint }: Setup): Extension {
  return [
    history(),
    typeOverSelection,
    drawSelection(),
    highlightSpecialChars(),
    tooltips({ position: "fixed" }),
    hint ? placeholder(hint) : [],
    singleLine ? oneLine : [lineNumbers(), highlightActiveLineGutter(), keepCursorInView],
    keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-multiline": `${!singleLine}`,
      tabindex: "0",
    }),
  ];
}

const joinLines = EditorState.transactionFilter.of((change) => {
  if (change.newDoc.lines === 1) return change;
  const joins = [];
  for (let line = 1; line < change.newDoc.lines; line++) {
    const { to } = change.newDoc.line(line);
    joins.push({ from: to, to: to + 1 });
  }
  return [change, { changes: joins, sequential: true }];
});

/** Line breaks that are typed or pasted are dropped. Those in a text that the page assigns stay, drawn as signs. */
const oneLine = [
  joinLines,
  EditorView.clipboardInputFilter.of((text) => text.replace(/[\r\n]/g, "")),
  // No text is split at these noncharacters, so "\n" is a character like any other.
  EditorState.lineSeparator.of("\ufdd0\ufdd1"),
];

/** Left to itself, Chromium types over a selection with an inline style, which the security policy refuses. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** A message appears under the editor and takes some of its room, which may be the line that is being typed. */
const keepCursorInView = ViewPlugin.define((view) => {
  const scroller = view.scrollDOM;
  let height = 0;
  const observer = new ResizeObserver(() => {
    const lost = height - scroller.clientHeight;
    height = scroller.clientHeight;
    const cursor = lost > 0 && view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
    const hidden = cursor ? cursor.bottom - scroller.getBoundingClientRect().top - height : 0;
    if (hidden > 0 && hidden <= lost) scroller.scrollTop += lost;
  });
  observer.observe(scroller);
  return { destroy: () => observer.disconnect() };
});
