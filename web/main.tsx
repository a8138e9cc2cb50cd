import { render } from "preact";
import { App } from "./shell/app.tsx";
import { listenForDrops } from "./shell/files.ts";
import { listenForClicker } from "./shell/presentation.ts";
import { restoreTheme } from "./shell/theme.ts";
import { embedded } from "./state/screen.ts";
import { startSession } from "./state/session.ts";
import { workspace } from "./state/settings.ts";
import { callExport } from "./workers/analysis.ts";

/** The rest of the site is stored well after the first picture, so that it never delays that. */
const OFFLINE_DELAY = 2000;

restoreTheme();
listenForDrops();
listenForClicker();
startSession().then(async () => {
  render(<App />, document.body);
  // A first call sets the compiler downloading while the workspace's own code does.
  await callExport(workspace.value === "program" ? "tokenize" : "automata", [""]).catch(console.warn);
  if (!embedded) setTimeout(async () => (await import("./shell/offline.ts")).workOffline(), OFFLINE_DELAY);
});
