import { useLayoutEffect, useState } from "preact/hooks";
import type { Exercise, Task, Verdict } from "#tarn";
import { copy } from "#web/components/download.ts";
import { Prose, Unbroken } from "#web/components/prose.tsx";
import { linkFor } from "#web/state/link.ts";
import { state, workspace } from "#web/state/settings.ts";
import { answerKey, checkAnswer, startingState, type TaskOf, workspaceOf } from "./exercises.ts";
import { wrongBlanks } from "./state.ts";

const WHERE: Record<Task["kind"], string> = {
  regex: "Write your answer in the regex box.",
  program: "Write your answer in the editor.",
  table: "Fill in the table. Call the states whatever you like.",
  derivation: "Fill in the blanks. Call the type variables whatever you like.",
};

export function ExerciseCard({ exercise }: { exercise: Exercise }) {
  const { prompt, task } = exercise;
  const answer = `${state.value[answerKey(task)] ?? ""}`;
  const [checked, setChecked] = useState<{ task: Task; answer: string; verdict?: Verdict }>();
  const current = checked?.answer === answer && checked.task === task ? checked : undefined;

  useLayoutEffect(() => {
    wrongBlanks.value = [];
  }, [task]);

  async function check() {
    setChecked({ task, answer });
    const verdict = await checkAnswer(task, answer);
    wrongBlanks.value = verdict.blanks;
    setChecked({ task, answer, verdict });
  }

  const handIn = async () => copy(await linkFor(startingState(exercise, answer)), "Answer link");

  return (
    <>
      <p class="prompt">
        <Prose text={prompt} />
      </p>
      {task.kind === "program" && <Requirements task={task} />}
      <p class="caption">{WHERE[task.kind]}</p>
      {workspace.value !== workspaceOf(task) && (
        <button
          type="button"
          class="link"
          onClick={() => {
            workspace.value = workspaceOf(task);
          }}
        >
          Go back to your answer
        </button>
      )}
      <div class="buttons">
        <button type="button" class="primary" onClick={check}>
          Check
        </button>
        <button type="button" class="outlined" onClick={handIn}>
          Copy my answer to hand in
        </button>
      </div>
      <div role="status" aria-label="Verdict">
        {current && !current.verdict && <p class="soft">Checking…</p>}
        {current?.verdict && (
          <p class={current.verdict.correct ? "verdict-note right" : "verdict-note wrong"}>
            <strong>{current.verdict.correct ? "✓ Right." : "✗ Not yet."}</strong>{" "}
            <Prose text={current.verdict.reason} />
          </p>
        )}
      </div>
    </>
  );
}

function Requirements({ task }: { task: TaskOf<"program"> }) {
  const rows = [
    ["It will end with", task.ending],
    ["Its input", task.input],
    ["Its type must be", task.type],
    ["Its output must be", task.output],
  ];
  return (
    <dl>
      {rows.map(
        ([term, text]) =>
          text && (
            <div key={term}>
              <dt>{term}</dt>
              <dd>
                <pre>
                  <Unbroken code={text} />
                </pre>
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}
