import { notify } from "#web/state/notices.ts";
import { openInWorkspace } from "#web/state/session.ts";
import { workspace } from "#web/state/settings.ts";
import { fetchLesson } from "./lesson-files.ts";
import { readLesson } from "./lesson-format.ts";

/** Opens a lesson at its first example. */
export async function openLesson(name: string) {
  try {
    const example = readLesson(await fetchLesson(name)).blocks[0]?.example;
    const beside = example ?? { "page.workspace": workspace.value };
    openInWorkspace({ ...beside, "page.lesson": name, "page.exercise": undefined });
  } catch (error) {
    notify({ text: `The lesson was not opened: ${(error as Error).message}.`, problem: true });
  }
}
