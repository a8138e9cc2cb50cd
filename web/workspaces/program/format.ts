import { isolateHistory } from "@codemirror/commands";
import { editorOf } from "#web/editor/views.ts";
import { notify } from "#web/state/notices.ts";
import { analysis } from "#web/workers/analysis.ts";
import { options, source } from "./state.ts";

/** Formats the open file as one undo step, with the cursor still at the same code. */
export async function formatSource() {
  const before = source.value;
  const { text, diagnostics } = (await analysis.call({ name: "format", args: [before, options.value] })) as {
    text: string | null;
    diagnostics: import("#tarn").Diagnostic[];
  };
  const editor = editorOf(source);
  if (!editor || source.value !== before) return;
  if (text === null) {
    const reason = diagnostics.find(({ severity }) => severity === "error")?.message;
    return notify({ text: `Not formatted. ${reason}` });
  }
  if (text === before) return notify({ text: "Already formatted." });
  const { anchor, head } = editor.state.selection.main;
  editor.dispatch({
    changes: { from: 0, to: before.length, insert: text },
    selection: { anchor: samePlace(before, anchor, text), head: samePlace(before, head, text) },
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
  editor.focus();
}

/** Formatting changes only layout, so walking both texts in step finds a place again. */
function samePlace(before: string, offset: number, after: string): number {
  let [old, fresh] = [0, 0];
  const isBlank = (character = "") => character.trim() === "";
  const isLayout = (character = "") => /[\s(),;|]/.test(character);
  while (old < offset && fresh < after.length) {
    if (before[old] === after[fresh]) [old, fresh] = [old + 1, fresh + 1];
    else if (isBlank(before[old])) old++;
    else if (isLayout(after[fresh])) fresh++;
    else old++;
  }
  // A cursor that touched only the code after it goes on touching that.
  if (isBlank(before[offset - 1]) && !isBlank(before[offset])) {
    while (fresh < after.length && isBlank(after[fresh])) fresh++;
  }
  return fresh;
}
