import { copy } from "#web/components/download.ts";
import { linkFor } from "#web/state/link.ts";
import { visibleState, workspace } from "#web/state/settings.ts";
import { Loaded } from "./loaded.tsx";
import { Notices } from "./notices.tsx";
import { workspaces } from "./registry.ts";

export function App() {
  const current = workspaces.find(({ name }) => name === workspace.value) ?? workspaces[0];
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="icon.svg" alt="" />
          Tarn
        </h1>
        <nav class="tabs" aria-label="Workspaces">
          {workspaces.map(({ name, title }) => (
            <button
              key={name}
              type="button"
              aria-current={name === current?.name}
              onClick={() => {
                workspace.value = name;
              }}
            >
              {title}
            </button>
          ))}
        </nav>
        <div class="actions">
          <button
            type="button"
            class="outlined"
            onClick={async () => copy(await linkFor(visibleState()), "Link")}
          >
            Share
          </button>
        </div>
      </header>
      <main>{current && <Loaded key={current.name} load={current.load} />}</main>
      <Notices />
    </>
  );
}
