import type { Exercise, Task, Verdict } from "#tarn";
import type { State } from "#web/state/settings.ts";
import { callExport, spawnAnalysis } from "#web/workers/analysis.ts";
import { Remote } from "#web/workers/remote.ts";
import { mainTextKey } from "./example-state.ts";
import { WORKSHEET } from "./state.ts";

export type TaskOf<Kind> = Extract<Task, { kind: Kind }>;

/** Answers are checked apart from the panes, so that a slow one holds nothing up. */
export const examiner = new Remote(spawnAnalysis);

export async function checkAnswer(task: Task, answer: string): Promise<Verdict> {
  try {
    const verdict = await callExport("checkAnswer", [task, answer], examiner);
    return { ...verdict, reason: verdict.reason || "This exercise is damaged. Ask for its link again." };
  } catch (error) {
    return { correct: false, reason: `The check stopped: ${(error as Error).message}.`, blanks: [] };
  }
}

export function workspaceOf({ kind }: Task): string {
  return kind === "regex" || kind === "program" ? kind : WORKSHEET;
}

/** The key of the state that holds a student's answer. */
export function answerKey(task: Task): string {
  return mainTextKey(workspaceOf(task));
}

/** What a student's link opens. */
export function startingState(exercise: Exercise, starter = ""): State {
  const { task } = exercise;
  return {
    "page.exercise": exercise,
    "page.workspace": workspaceOf(task),
    [answerKey(task)]: starter,
    ...(task.kind === "program" && {
      "program.typing": task.typing,
      "program.panes": [task.output === null ? "types" : "run"],
      "program.run.input": task.input,
    }),
  };
}
