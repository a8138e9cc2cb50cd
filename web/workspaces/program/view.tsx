import "./program.css";
import { Split } from "#web/components/split.tsx";
import { Editor } from "#web/editor/editor.tsx";
import { allPanes } from "#web/shell/registry.ts";
import { Panes } from "./panes.tsx";
import { linked, path, showPane, source } from "./state.ts";

export default function ProgramWorkspace() {
  return (
    <Split share={40}>
      <section class="column" aria-label="Source">
        <div class="bar ruled">
          <div class="actions">
            {allPanes.map(
              ({ name, action }) =>
                action && (
                  <button
                    key={name}
                    type="button"
                    class="primary"
                    onClick={() => {
                      showPane(name);
                      action.run();
                    }}
                  >
                    {action.label}
                  </button>
                ),
            )}
          </div>
        </div>
        <Editor label="Program" name={path.value} text={source} linked={linked} />
      </section>
      <Panes />
    </Split>
  );
}
