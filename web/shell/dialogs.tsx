// The page's dialogs. Each is fetched when it is first opened.

import { signal } from "@preact/signals";
import { Dialog } from "#web/components/dialog.tsx";
import { Loaded } from "./loaded.tsx";
import { Notices } from "./notices.tsx";

const DIALOGS = {
  drafts: { title: "Drafts", load: () => import("./drafts.tsx") },
  embed: { title: "Embed in a course page", load: () => import("./embed.tsx") },
  exercise: { title: "Make an exercise", load: () => import("#web/course/make-exercise.tsx") },
  grade: { title: "Grade a class", load: () => import("#web/course/grade-class.tsx") },
};

const shown = signal<keyof typeof DIALOGS | null>(null);

export function showDialog(name: keyof typeof DIALOGS | null) {
  shown.value = name;
}

/** Notices go inside an open dialog, since all else is then out of reach. */
export function Overlays() {
  if (!shown.value) return <Notices />;
  const { title, load } = DIALOGS[shown.value];
  return (
    <Dialog key={title} title={title} onClose={() => showDialog(null)}>
      <Loaded load={load} />
      <Notices />
    </Dialog>
  );
}
