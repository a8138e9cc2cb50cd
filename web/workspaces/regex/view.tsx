import "./regex.css";
import { Bench, SourceEditor, type Tab } from "#web/automata/bench.tsx";
import { Minimise, Overview, Subsets, Thompson } from "#web/automata/constructions.tsx";
import { stepSettings } from "#web/automata/steps.ts";
import type { Study } from "#web/automata/study.ts";
import { Menu, MenuItem } from "#web/components/menu.tsx";
import { insertAtCursor } from "#web/editor/views.ts";
import { Compare } from "./compare.tsx";
import { Cost } from "./cost.tsx";
import { EXAMPLES } from "./examples.ts";
import { Run } from "./run.tsx";
import { deadState, input, source, tab } from "./state.ts";
import { Strings } from "./strings.tsx";

const TABS: [Tab, ...Tab[]] = [
  { name: "machines", title: "Machines", View: Overview },
  { name: "thompson", title: "Thompson", View: Thompson, walk: "thompson" },
  { name: "subsets", title: "Subsets", View: Subsets, walk: "subset" },
  { name: "minimise", title: "Minimise", View: Minimise, walk: "minimize" },
  { name: "run", title: "Run", View: Run, walk: "run" },
  { name: "cost", title: "Cost", View: Cost },
  { name: "compare", title: "Compare", View: Compare },
];

const steps = stepSettings("regex");

export default function RegexWorkspace() {
  return (
    <Bench
      source={{ regex: source.value }}
      input={input.value}
      tabs={TABS}
      tab={tab}
      steps={steps}
      deadState={deadState}
      share={28}
    >
      {(study) => <Source study={study} />}
    </Bench>
  );
}

function Source({ study }: { study: Study }) {
  return (
    <>
      <div class="bar ruled">
        <Menu label="Examples">
          {EXAMPLES.map((example) => (
            <MenuItem
              key={example.title}
              onChoose={() => {
                source.value = example.source;
                input.value = example.input;
              }}
            >
              {example.title}
            </MenuItem>
          ))}
        </Menu>
        <div class="actions">
          {Object.entries({ ε: "the empty string", "∅": "the empty language" }).map(([sign, meaning]) => (
            <button
              key={sign}
              type="button"
              class="outlined code"
              title={`Insert ${meaning}`}
              onClick={() => insertAtCursor(source, sign)}
            >
              {sign}
            </button>
          ))}
        </div>
      </div>
      <div class={source.value.includes("\n") ? "regex-source" : "regex-source one-line"}>
        <SourceEditor study={study} label="Regex" text={source} />
      </div>
      <div class="regex-facts scroll" tabIndex={0}>
        <p class={study.stale ? "reading dimmed" : "reading"}>
          <span class="caption">Read as</span> <code>{study.view?.reading}</code>
        </p>
        <Strings
          onRun={(text) => {
            input.value = text;
            tab.value = "run";
            steps("run").value = 0;
          }}
        />
      </div>
    </>
  );
}
