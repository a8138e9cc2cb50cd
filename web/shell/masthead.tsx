import { download } from "#web/components/download.ts";
import { IconButton } from "#web/components/icon.tsx";
import { Menu, MenuItem } from "#web/components/menu.tsx";
import { presenting } from "#web/state/screen.ts";
import { workspace } from "#web/state/settings.ts";
import { showDialog } from "./dialogs.tsx";
import { chooseFiles, saveState } from "./files.ts";
import { Loaded } from "./loaded.tsx";
import { togglePresentation } from "./presentation.ts";
import { type Workspace, workspaces } from "./registry.ts";
import { share } from "./share.ts";
import { toggleTheme } from "./theme.ts";

const loadLessonList = () => import("#web/course/lesson-list.tsx");

export function Masthead({ current }: { current?: Workspace }) {
  return (
    <header class="masthead">
      <h1>
        <img src="icon.svg" alt="" />
        Tarn
      </h1>
      <nav class="tabs" aria-label="Workspaces">
        {workspaces.map((offered) => (
          <button
            key={offered.name}
            type="button"
            aria-current={offered === current}
            onClick={() => {
              workspace.value = offered.name;
            }}
          >
            {offered.title}
          </button>
        ))}
      </nav>
      <div class="actions">
        <Menu label="Lessons">
          <Loaded load={loadLessonList} />
        </Menu>
        <Menu label="File">
          <FileItems current={current} />
        </Menu>
        <Menu label="Teach">
          <TeachItems />
        </Menu>
        <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
        <button type="button" class="outlined" title="Copy a link to all that is on screen" onClick={share}>
          Share
        </button>
      </div>
    </header>
  );
}

function FileItems({ current }: { current?: Workspace }) {
  const file = current?.saves?.();
  return (
    <>
      <MenuItem onChoose={chooseFiles} detail="Or drop files on the page">
        Open…
      </MenuItem>
      {file && <MenuItem onChoose={() => download(file.name, file.text)}>Save {file.name}</MenuItem>}
      <MenuItem onChoose={saveState} detail="All that a link holds, as a .tarn file">
        Save everything
      </MenuItem>
      <hr />
      <MenuItem onChoose={() => showDialog("drafts")}>Drafts…</MenuItem>
    </>
  );
}

function TeachItems() {
  return (
    <>
      <MenuItem onChoose={togglePresentation} detail="Large type and clicker keys">
        {presenting.value ? "Stop presenting" : "Present"}
      </MenuItem>
      <MenuItem onChoose={() => showDialog("embed")} detail="A live figure for a course page">
        Embed…
      </MenuItem>
      <hr />
      <MenuItem onChoose={() => showDialog("exercise")} detail="From what is on screen">
        Make an exercise…
      </MenuItem>
      <MenuItem onChoose={() => showDialog("grade")} detail="From a CSV file of names and answers">
        Grade a class…
      </MenuItem>
    </>
  );
}
