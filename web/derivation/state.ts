import { useLayoutEffect, useRef } from "preact/hooks";
import type { JudgementLine, ProofFolds } from "#tarn";
import { LAST_STEP } from "#web/components/stepper.tsx";
import { type Cell, choiceSetting, setting } from "#web/state/settings.ts";

/** How one derivation is shown. */
export interface ProofSettings {
  form: Cell<"drawing" | "outline">;
  opened: Cell<number[]>;
  folded: Cell<number[]>;
  unfoldAll: Cell<boolean>;
}

export function proofSettings(prefix: string): ProofSettings {
  const accepts = (value: unknown) => Array.isArray(value) && value.every((id) => id === id >>> 0);
  return {
    form: choiceSetting(`${prefix}.form`, ["drawing", "outline"]),
    opened: setting<number[]>(`${prefix}.opened`, [], { accepts }),
    folded: setting<number[]>(`${prefix}.folded`, [], { accepts }),
    unfoldAll: setting(`${prefix}.unfoldAll`, false),
  };
}

export function foldsOf({ opened, folded, unfoldAll }: ProofSettings): ProofFolds {
  return { opened: opened.value, folded: folded.value, unfoldAll: unfoldAll.value };
}

export function toggleFold({ opened, folded }: ProofSettings, { id, open }: JudgementLine) {
  const [from, to] = open ? [opened, folded] : [folded, opened];
  from.value = from.value.filter((other) => other !== id);
  to.value = [...to.value, id];
}

/** Folds go by position, so they are forgotten when the `subject` of the derivation changes. */
export function useFoldsFor({ opened, folded }: ProofSettings, subject: string) {
  const previous = useRef(subject);
  useLayoutEffect(() => {
    if (previous.current === subject) return;
    previous.current = subject;
    for (const ids of [opened, folded]) if (ids.value.length > 0) ids.value = [];
  }, [subject]);
}

export function stepSetting(key: string): Cell<number> {
  return setting(key, LAST_STEP, { accepts: (value) => value === ((value as number) | 0) });
}
