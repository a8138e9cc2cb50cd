import { isolateHistory } from "@codemirror/commands";
import { editorOf } from "#web/editor/views.ts";
import { width } from "#web/panes/format/settings.ts";
import { notify } from "#web/state/notices.ts";
import { callExport } from "#web/workers/analysis.ts";
import { options, source } from "./state.ts";

/** Formats the open file as one undo step, with the cursor still at the same code. */
export async function formatSource() {
  const [before, editor] = [source.value, editorOf(source)];
  if (!editor) return;
  const { main } = editor.state.selection;
  const { text, offsets, diagnostics } = await callExport("reformat", [
    before,
    [main.anchor, main.head],
    { ...options.value, width: width.value },
  ]);
  if (source.value !== before) return;
  if (text === null) {
    const reason = diagnostics.find(({ severity }) => severity === "error")?.message;
    return notify({ text: `Not formatted. ${reason}` });
  }
  if (text === before) return notify({ text: "Already formatted." });
  const [anchor = 0, head] = offsets;
  editor.dispatch({
    changes: { from: 0, to: before.length, insert: text },
    selection: { anchor, head },
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
  editor.focus();
}
