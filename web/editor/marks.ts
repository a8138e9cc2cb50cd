import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Span } from "#web/state/selection.ts";

export interface Mark extends Span {
  /** A CSS class, such as `marked` or `token-keyword`. */
  class: string;
}

/** A set of marks that is replaced whole, and meanwhile moves with the text. */
export function markLayer() {
  const replace = StateEffect.define<readonly Mark[]>();
  const extension = StateField.define({
    create: () => Decoration.none,
    update(decorations, { effects, changes, newDoc }) {
      const marks = effects.findLast((effect) => effect.is(replace))?.value as Mark[] | undefined;
      if (!marks) return decorations.map(changes);
      const ranges = marks
        .filter(({ from, to }) => from >= 0 && from < to && to <= newDoc.length)
        .map((mark) => Decoration.mark({ class: mark.class }).range(mark.from, mark.to));
      return Decoration.set(ranges, true);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return {
    extension,
    show: (view: EditorView, marks: readonly Mark[]) => view.dispatch({ effects: replace.of(marks) }),
  };
}
