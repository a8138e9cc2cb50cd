import { useLayoutEffect } from "preact/hooks";
import { usePromise } from "#web/components/use-promise.ts";
import { exercise, lesson, WORKSHEET } from "#web/course/state.ts";
import { linkFor } from "#web/state/link.ts";
import { embedded } from "#web/state/screen.ts";
import { state, visibleState, workspace } from "#web/state/settings.ts";
import { Overlays } from "./dialogs.tsx";
import { Loaded } from "./loaded.tsx";
import { Masthead } from "./masthead.tsx";
import { workspaces } from "./registry.ts";

const loadGuide = () => import("#web/course/guide.tsx");
const loadWorksheet = () => import("#web/course/worksheet.tsx");

export function App() {
  const onWorksheet = workspace.value === WORKSHEET && exercise.value !== null;
  const current = onWorksheet
    ? undefined
    : (workspaces.find(({ name }) => name === workspace.value) ?? workspaces[0]);
  // A link holds the settings of the workspace that the state names, so that must be the one on screen.
  useLayoutEffect(() => {
    if (current) workspace.value = current.name;
  });
  return (
    <>
      {!embedded && <Masthead current={current} />}
      <main>
        {embedded && <h1 class="visually-hidden">Tarn</h1>}
        {(lesson.value || exercise.value) && <Loaded load={loadGuide} />}
        <Loaded key={current?.name} load={current?.load ?? loadWorksheet} />
      </main>
      {embedded && <EmbeddedFooter />}
      <Overlays />
    </>
  );
}

function EmbeddedFooter() {
  const { value: link = "./" } = usePromise(() => linkFor(visibleState()), [state.value]);
  return (
    <footer class="bar embedded-footer">
      <strong>Tarn</strong>
      <a class="button link" href={link} target="_blank" rel="noreferrer">
        Open in the playground
      </a>
    </footer>
  );
}
