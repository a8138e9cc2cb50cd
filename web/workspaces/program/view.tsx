import "./program.css";
import { Split } from "#web/components/split.tsx";
import { FileTabs } from "./file-tabs.tsx";
import { Panes } from "./panes.tsx";
import { Source } from "./source.tsx";
import { Toolbar } from "./toolbar.tsx";

export default function ProgramWorkspace() {
  return (
    <Split share={38}>
      <section class="column" aria-label="Source">
        <Toolbar />
        <FileTabs />
        <Source />
      </section>
      <Panes />
    </Split>
  );
}
