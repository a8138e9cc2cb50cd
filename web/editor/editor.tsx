import "./styles.ts";
import { defaultKeymap, history, historyField, historyKeymap, isolateHistory } from "@codemirror/commands";
import { diagnosticCount, lintKeymap } from "@codemirror/lint";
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
} from "@codemirror/view";
import { batch, effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic } from "#tarn";
import type { Linked, Span } from "#web/state/selection.ts";
import type { Cell } from "#web/state/settings.ts";
import { type Mark, markLayer } from "./marks.ts";
import { showSquiggles } from "./squiggles.tsx";
import { reveal, views } from "./views.ts";

interface EditorProps {
  /** Its accessible name. The undo history is kept under this and `name` while the editor is off screen. */
  label: string;
  name?: string;
  /** Assigning to it replaces the text, as one undo step. */
  text: Cell<string>;
  linked?: Linked;
  singleLine?: boolean;
  hint?: string;
  /** Pass undefined while they are pending: the old ones then move with the text. Likewise `marks`. */
  diagnostics?: Diagnostic[];
  marks?: readonly Mark[];
  /** Read once. */
  extensions?: Extension;
}

const ownMarks = markLayer();
const pointedMarks = markLayer();
const parked = new Map<string, EditorState>();

/** Copying a long text takes a frame or more, so the page hears of a keystroke in one after it is painted. */
const LONG_TEXT = 50_000;
const REPORT_DELAY = 60;
/** Editors that are ahead of their cell. Marks made for the cell's text would not fit them. */
const unreported = new WeakSet<EditorView>();

const oneLine = EditorState.transactionFilter.of((change) => {
  if (change.newDoc.lines === 1) return change;
  const joins = [];
  for (let line = 1; line < change.newDoc.lines; line++) {
    const { to } = change.newDoc.line(line);
    joins.push({ from: to, to: to + 1 });
  }
  return [change, { changes: joins, sequential: true }];
});

/** Left to itself, Chromium types over a selection with an inline style, which the security policy refuses. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** A text editor of one line or many. Tab moves on, as everywhere else on the page. */
export function Editor(props: EditorProps) {
  const { label, name, text, singleLine, diagnostics, marks } = props;
  const parent = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const key = `${label}/${name}`;
    const view = new EditorView({ parent: parent.current ?? undefined });
    const stop = connect(view, props, parked.get(key));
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
  }, [diagnostics]);

  useLayoutEffect(() => {
    const view = views.get(text);
    if (view && !unreported.has(view) && marks) ownMarks.show(view, marks);
  }, [marks]);

  return <div ref={parent} class={singleLine ? "editor single-line" : "editor"} />;
}

/** Keeps `view` and the cells of `props` equal, until the function that it returns is called. */
function connect(view: EditorView, props: EditorProps, earlier?: EditorState): () => void {
  const { label, text, linked, singleLine, hint, extensions = [] } = props;
  let shown = earlier?.doc.toString() ?? untracked(() => text.value);
  let selected: Span | undefined;
  let alive = true;

  function report() {
    if (!alive) return;
    const { doc, selection } = view.state;
    const { from, to } = selection.main;
    batch(() => {
      if (unreported.delete(view)) {
        shown = doc.toString();
        text.value = shown;
      }
      if (linked && (from !== selected?.from || to !== selected.to)) {
        selected = { from, to };
        linked.selection.value = selected;
      }
    });
  }

  const listener = EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions }) => {
    const isWaiting = unreported.has(view);
    if (docChanged) unreported.add(view);
    const isTyped = transactions.some(
      (change) => change.isUserEvent("input") || change.isUserEvent("delete"),
    );
    if (isTyped && state.doc.length > LONG_TEXT) {
      if (!isWaiting) setTimeout(report, REPORT_DELAY);
    } else if (docChanged || selectionSet) report();
  });

  view.setState(
    EditorState.create({
      doc: shown,
      extensions: [
        extensions,
        earlier ? historyField.init(() => earlier.field(historyField)) : [],
        history(),
        typeOverSelection,
        drawSelection(),
        highlightSpecialChars(),
        tooltips({ position: "fixed" }),
        hint ? placeholder(hint) : [],
        singleLine ? oneLine : [lineNumbers(), highlightActiveLineGutter()],
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({
          "aria-label": label,
          "aria-multiline": `${!singleLine}`,
          tabindex: "0",
        }),
        ownMarks.extension,
        pointedMarks.extension,
        listener,
      ],
    }),
  );
  // CodeMirror reads every kind of line break as "\n", and offsets must count what it counts.
  if (shown.includes("\r")) shown = "";

  function follow() {
    if (!alive) return;
    const wanted = linked?.selection.value;
    const changed = text.value !== shown;
    if (!changed && wanted === selected) return;
    const insert = changed ? view.state.toText(text.value) : view.state.doc;
    const clamp = (offset: number) => Math.max(0, Math.min(Math.floor(offset), insert.length));
    selected = wanted;
    view.dispatch({
      changes: changed ? { from: 0, to: view.state.doc.length, insert } : undefined,
      selection: wanted ? { anchor: clamp(wanted.to), head: clamp(wanted.from) } : { anchor: insert.length },
      annotations: changed ? isolateHistory.of("full") : undefined,
    });
    if (wanted) reveal(view, clamp(wanted.from));
  }

  function point() {
    const span = linked?.pointed.value;
    if (alive) pointedMarks.show(view, span ? [{ ...span, class: "marked" }] : []);
  }

  // Waiting for the page to redraw first lets a change of file replace this editor rather than its text.
  const afterRedraw = (read: () => unknown, act: () => void) =>
    effect(() => {
      read();
      queueMicrotask(() => queueMicrotask(act));
    });
  const stops = [
    afterRedraw(() => [text.value, linked?.selection.value], follow),
    afterRedraw(() => linked?.pointed.value, point),
  ];
  return () => {
    alive = false;
    for (const stop of stops) stop();
  };
}
