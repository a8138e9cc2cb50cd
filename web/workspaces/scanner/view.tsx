import "./scanner.css";
import { Bench, SourceEditor, type Tab } from "#web/automata/bench.tsx";
import { Minimise, Overview, Subsets, Thompson } from "#web/automata/constructions.tsx";
import { stepSettings } from "#web/automata/steps.ts";
import type { Study } from "#web/automata/study.ts";
import { Menu, MenuItem } from "#web/components/menu.tsx";
import { Editor } from "#web/editor/editor.tsx";
import { callExport } from "#web/workers/analysis.ts";
import { EXAMPLES, MERE_INPUT } from "./examples.ts";
import { Generate } from "./generate.tsx";
import { Scan } from "./scan.tsx";
import { deadState, input, rules, tab } from "./state.ts";

const TABS: [Tab, ...Tab[]] = [
  { name: "scan", title: "Scan", View: Scan, walk: "scan" },
  { name: "machines", title: "Machines", View: Overview },
  { name: "thompson", title: "Thompson", View: Thompson, walk: "thompson" },
  { name: "subsets", title: "Subsets", View: Subsets, walk: "subset" },
  { name: "minimise", title: "Minimise", View: Minimise, walk: "minimize" },
  { name: "generate", title: "Generate", View: Generate },
];

const steps = stepSettings("scanner");

export default function ScannerWorkspace() {
  return (
    <Bench
      source={{ rules: rules.value }}
      input={input.value}
      tabs={TABS}
      tab={tab}
      steps={steps}
      deadState={deadState}
      share={36}
    >
      {(study) => <Source study={study} />}
    </Bench>
  );
}

function show(example: { rules: string; input: string }) {
  rules.value = example.rules;
  input.value = example.input;
}

function Source({ study }: { study: Study }) {
  return (
    <>
      <div class="bar ruled">
        <Menu label="Examples">
          {EXAMPLES.map((example) => (
            <MenuItem key={example.title} onChoose={() => show(example)}>
              {example.title}
            </MenuItem>
          ))}
          <MenuItem
            onChoose={async () => show({ rules: await callExport("mereTokenRules", []), input: MERE_INPUT })}
          >
            Mere's own token rules
          </MenuItem>
        </Menu>
        <span class="actions soft">{!study.stale && study.view?.reading}</span>
      </div>
      <SourceEditor study={study} label="Token rules" text={rules} />
      <div class="scanner-input">
        <div class="bar ruled">Input</div>
        <Editor label="Input" text={input} />
      </div>
    </>
  );
}
