// A workspace for automata: a text on the left, and tabs of views of its machines on the right.

import type { ComponentChildren, ComponentType } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { AutomataWalk, AutomatonSource } from "#tarn";
import { Checkbox } from "#web/components/checkbox.tsx";
import { Diagnostics } from "#web/components/diagnostics.tsx";
import { Split } from "#web/components/split.tsx";
import { Tabs } from "#web/components/tabs.tsx";
import { Editor } from "#web/editor/editor.tsx";
import { editorOf, reveal } from "#web/editor/views.ts";
import type { Cell } from "#web/state/settings.ts";
import type { ViewProps } from "./constructions.tsx";
import { askedStep, type Study, useStudy } from "./study.ts";

export interface Tab {
  name: string;
  title: string;
  View: ComponentType<ViewProps>;
  /** The algorithm that the tab steps through. */
  walk?: AutomataWalk;
}

interface BenchProps {
  source: AutomatonSource;
  input: string;
  tabs: [Tab, ...Tab[]];
  tab: Cell<string>;
  /** By tab. */
  steps: (tab: string) => Cell<number>;
  deadState: Cell<boolean>;
  share: number;
  children: (study: Study) => ComponentChildren;
}

export function Bench({ source, input, tabs, tab, steps, deadState, share, children }: BenchProps) {
  const { name, title, View, walk } = tabs.find(({ name }) => name === tab.value) ?? tabs[0];
  const step = steps(name);
  const study = useStudy(source, { walk, step: askedStep(step.value), input, deadState: deadState.value });
  return (
    <Split share={share}>
      <section class="column bench-source" aria-label="Source">
        {children(study)}
      </section>
      <section class="column" aria-label="Machines">
        <div class="bench-strip">
          <Tabs
            label="View"
            tabs={tabs}
            current={name}
            onChoose={(chosen) => {
              tab.value = chosen;
            }}
          />
          <Checkbox label="Dead state" checked={deadState} />
        </div>
        <div key={name} class="column" role="tabpanel" aria-label={title}>
          <View study={study} step={step} />
        </div>
      </section>
    </Split>
  );
}

/** The text's editor, with the pieces that the step or the pointer is about marked, and its diagnostics. */
export function SourceEditor({ study, label, text }: { study: Study; label: string; text: Cell<string> }) {
  const { view, stale, pending, diagnostics } = study;
  const marks = useMemo(
    () => (stale ? [] : view?.pieces.map(([from, to]) => ({ from, to, class: "marked" }))),
    [view, stale],
  );
  useLayoutEffect(() => {
    const editor = editorOf(text);
    if (editor && marks?.[0] && !editor.hasFocus && !pending) reveal(editor, marks[0].from);
  }, [marks]);
  return (
    <>
      <Editor
        label={label}
        text={text}
        diagnostics={pending ? undefined : diagnostics}
        marks={pending ? undefined : marks}
      />
      <Diagnostics diagnostics={diagnostics} text={text} pending={pending} />
    </>
  );
}
