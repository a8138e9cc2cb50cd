// The page's dialogs. Each is fetched when it is first opened.

import { signal } from "@preact/signals";
import { Dialog } from "#web/components/dialog.tsx";
import { Loaded } from "./loaded.tsx";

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

export function Dialogs() {
  if (!shown.value) return null;
  const { title, load } = DIALOGS[shown.value];
  return (
    <Dialog key={title} title={title} onClose={() => showDialog(null)}>
      <Loaded load={load} />
    </Dialog>
  );
}
