// Drafts outlive their tab, in localStorage, one key each. Any function here throws if storage is unavailable.

import { isRecord, type State } from "./settings.ts";

const PREFIX = "tarn.draft.";

export interface Draft {
  id: string;
  savedAt: number;
  state: State;
}

function parseDraft(json: string | null): Draft | undefined {
  try {
    const draft = JSON.parse(json ?? "");
    return isRecord(draft.state) ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. */
export function listDrafts(): Draft[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => parseDraft(localStorage.getItem(key)) ?? [])
    .sort((left, right) => right.savedAt - left.savedAt);
}

/** Replaces `previous`, unless another tab has written to it since: then both drafts are kept. */
export function saveDraft(state: State, previous?: Pick<Draft, "id" | "savedAt">): Draft {
  const stored = previous && parseDraft(localStorage.getItem(PREFIX + previous.id));
  const id = stored && stored.savedAt === previous.savedAt ? stored.id : Math.random().toString(36).slice(2);
  const draft = { id, savedAt: Date.now(), state };
  writeDraft(draft);
  return draft;
}

export function writeDraft(draft: Draft) {
  localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
}

export function deleteDraft({ id }: Draft) {
  localStorage.removeItem(PREFIX + id);
}
