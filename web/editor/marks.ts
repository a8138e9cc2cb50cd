import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Span } from "#web/state/selection.ts";

export interface Mark extends Span {
  /** A CSS class, such as `marked` or `token-keyword`. */
  class: string;
}

/** A set of marks that is replaced whole, and meanwhile moves with the text and grows as it is typed on. */
export function markLayer() {
  const replace = StateEffect.define<DecorationSet>();
  const extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (decorations, { effects, changes }) =>
      effects.findLast((effect) => effect.is(replace))?.value ?? decorations.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });

  function show(view: EditorView, marks: readonly Mark[]) {
    const ranges = marks
      .filter(({ from, to }) => from >= 0 && from < to && to <= view.state.doc.length)
      .map((mark) => Decoration.mark({ class: mark.class, inclusiveEnd: true }).range(mark.from, mark.to));
    const decorations = Decoration.set(ranges, true);
    // After most keystrokes the old marks have moved to just the right places.
    if (sameMarks(decorations, view.state.field(extension))) return;
    view.dispatch({ effects: replace.of(decorations) });
  }

  return { extension, show };
}

/** `RangeSet.eq` will not do: it looks only at widgets and other point decorations. */
function sameMarks(left: DecorationSet, right: DecorationSet): boolean {
  if (left.size !== right.size) return false;
  for (const [a, b] = [left.iter(), right.iter()]; a.value && b.value; a.next(), b.next()) {
    if (a.from !== b.from || a.to !== b.to || !a.value.eq(b.value)) return false;
  }
  return true;
}
