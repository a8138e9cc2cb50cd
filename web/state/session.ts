// Keeps the state, the address bar and this tab's draft in step.

import { batch } from "@preact/signals";
import { type Draft, listDrafts, saveDraft } from "./drafts.ts";
import { catchUp } from "./held-back.ts";
import { decodeFragment, encodeFragment, LinkError } from "./link.ts";
import { notify } from "./notices.ts";
import { embedded } from "./screen.ts";
import { type State, sameWork, state, visibleState } from "./settings.ts";
import { withStorage } from "./storage.ts";

const TAB_KEY = `tarn.tab.${location.pathname}`;
/** Safari allows a page about three changes of address a second. */
const SAVE_DELAY = 350;
/** A large state is slow to store, so that waits for a longer pause in the typing. */
const PAUSE_PER_COST = 15;

/** What a reload needs, kept in sessionStorage. */
interface Tab {
  state: State;
  /** What this tab last put in the address bar, or opened from it. Any other fragment is a new link. */
  fragment: string;
  draft?: Pick<Draft, "id" | "savedAt">;
}

let saveCost = 0;
let fragment = "";
let draft: Tab["draft"];
/** The state as it was opened or last saved. Only work that differs from it is worth a draft. */
let saved: State = {};

/** Leaves the work on screen in its draft, and then makes `change`. The next edit saves a new one. */
export function startDraft(change: () => void) {
  save();
  const left = state.peek();
  const isKept = embedded || sameWork(left, saved);
  batch(change);
  draft = undefined;
  // Work that could not be stored, and is still on screen, is still to be saved.
  if (!isKept && sameWork(left, state.peek())) return;
  saved = state.peek();
  if (!isKept) offerBack(left);
}

function offerBack(unsaved: State) {
  const run = () => {
    openState(unsaved);
    saved = {};
  };
  const text = "The work that was here could not be kept as a draft.";
  notify({ text, problem: true, action: { label: "Bring it back", run } });
}

export function openState(next: State) {
  startDraft(() => {
    state.value = next;
  });
}

/** Sets up one workspace afresh, and leaves the others as they are. */
export function openInWorkspace(next: State) {
  const owner = `${next["page.workspace"]}.`;
  startDraft(() => {
    const kept = Object.entries(state.peek()).filter(([key]) => !key.startsWith(owner));
    state.value = { ...Object.fromEntries(kept), ...next };
  });
}

export async function startSession() {
  const tab: Tab | null = withStorage(() => JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "null")) ?? null;
  saved = tab?.state ?? withStorage(() => listDrafts()[0]?.state) ?? {};
  state.value = saved;
  draft = tab?.draft;
  fragment = tab?.fragment ?? "";
  // After a reload the address bar may be a moment behind the tab's own record.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!tab || arrival?.type !== "reload") await followLink();

  let timer: ReturnType<typeof setTimeout>;
  state.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(publish, Math.max(SAVE_DELAY, saveCost * PAUSE_PER_COST));
  });
  addEventListener("hashchange", followLink);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

async function followLink() {
  const link = location.hash;
  if (link === "" || link === fragment) return;
  try {
    openState(await decodeFragment(link));
    fragment = link;
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    notify({ text: error.message, problem: true });
  }
}

async function publish() {
  const [shown, address] = [state.value, location.hash];
  const encoded = await encodeFragment(visibleState());
  if (shown !== state.value || address !== location.hash) return;
  fragment = encoded;
  const start = performance.now();
  store();
  history.replaceState(null, "", fragment);
  saveCost = Math.min(performance.now() - start, 200);
}

function save() {
  catchUp();
  store();
}

function store() {
  withStorage(() => {
    const current = state.peek();
    try {
      if (draft ? current !== saved : !sameWork(current, saved)) {
        const { id, savedAt } = saveDraft(current, draft);
        draft = { id, savedAt };
        saved = current;
      }
    } finally {
      // If the new record does not fit, a reload must follow the address rather than the old record.
      sessionStorage.removeItem(TAB_KEY);
      sessionStorage.setItem(TAB_KEY, JSON.stringify({ state: current, fragment, draft }));
    }
  });
}
