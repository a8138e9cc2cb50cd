import "./dialogs.css";
import { useState } from "preact/hooks";
import { IconButton } from "#web/components/icon.tsx";
import { mainTextKey } from "#web/course/example-state.ts";
import { type Draft, deleteDraft, listDrafts, saveDraft } from "#web/state/drafts.ts";
import { notify } from "#web/state/notices.ts";
import { openState } from "#web/state/session.ts";
import { withStorage } from "#web/state/storage.ts";
import { showDialog } from "./dialogs.tsx";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export default function Drafts() {
  const [drafts, setDrafts] = useState(() => withStorage(listDrafts) ?? []);

  function open(draft: Draft) {
    openState(draft.state);
    showDialog(null);
  }

  function remove(draft: Draft) {
    deleteDraft(draft);
    setDrafts(listDrafts());
    const run = () => withStorage(() => saveDraft(draft.state));
    notify({ text: "The draft was deleted.", action: { label: "Undo", run } });
  }

  return (
    <>
      <p class="soft">
        Each tab saves its own draft in this browser as you type. Opening a link, a file or an example starts
        a new one.
      </p>
      {drafts.length === 0 && <p class="placeholder">There are no drafts yet.</p>}
      <ul class="drafts">
        {drafts.map((draft) => (
          <li key={draft.id} class="with-button">
            <button type="button" onClick={() => open(draft)}>
              <code>{preview(draft)}</code>
              <span class="caption">{when.format(draft.savedAt)}</span>
            </button>
            <IconButton icon="close" label="Delete this draft" onClick={() => remove(draft)} />
          </li>
        ))}
      </ul>
    </>
  );
}

/** The start of the main text in the workspace that the draft was left in. */
function preview({ state }: Draft): string {
  const text = state[mainTextKey(`${state["page.workspace"] ?? "program"}`)] ?? "(the first example)";
  return `${text}`.trim().slice(0, 200) || "(empty)";
}
