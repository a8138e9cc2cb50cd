import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { type EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Diagnostic } from "#tarn";
import { Diagnostics } from "#web/components/diagnostics.tsx";
import { Editor } from "#web/editor/editor.tsx";
import { useDocument } from "./document.ts";
import { switchTo } from "./files.ts";
import { linked, path, source, typing } from "./state.ts";
import { StatusLine } from "./status.tsx";
import { actions } from "./toolbar.tsx";

/** The text that the editor has drawn, and so needs colours for. */
const inView = signal({ from: 0, to: 4096 });

const reportView = ViewPlugin.define((view: EditorView) => {
  const report = () => {
    const [from, to] = [view.visibleRanges[0]?.from ?? 0, view.visibleRanges.at(-1)?.to ?? 0];
    if (from !== inView.peek().from || to !== inView.peek().to) inView.value = { from, to };
  };
  report();
  return { update: report };
});

const extensions = [
  reportView,
  search({ top: true }),
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
  keymap.of([
    ...actions.map(({ key, run }) => ({
      key,
      run() {
        run();
        return true;
      },
    })),
    ...searchKeymap,
  ]),
];

/** The editor, with its messages and the status line. */
export function Source() {
  // Other files are data, for read_file.
  const isMere = !/\.(txt|toml|json|csv)$/.test(path.value);
  const highlights = useDocument("highlights", isMere ? [inView.value] : null);
  const status = useDocument("status", isMere ? [] : null);
  return (
    <>
      <Editor
        label="Program"
        name={path.value}
        text={source}
        linked={linked}
        marks={highlights.pending ? undefined : highlights.value}
        diagnostics={status.pending ? undefined : status.value?.diagnostics}
        extensions={extensions}
      />
      {/* Hints are only underlined, since course notation draws one on every line. */}
      <Diagnostics
        diagnostics={status.value?.diagnostics.filter(({ severity }) => severity !== "hint")}
        text={source}
        pending={status.pending}
        onOpen={switchTo}
        extra={offerSubtyping}
      />
      {isMere && <StatusLine status={status.value} failure={status.failure} />}
    </>
  );
}

function offerSubtyping({ offersSubtyping }: Diagnostic) {
  const turnOn = () => {
    typing.value = "subtyping";
  };
  return (
    offersSubtyping && (
      <button type="button" class="outlined" onClick={turnOn}>
        Turn on subtyping
      </button>
    )
  );
}
