import { render } from "preact";
import { App } from "./shell/app.tsx";
import { listenForDrops } from "./shell/files.ts";
import { listenForClicker } from "./shell/presentation.ts";
import { restoreTheme } from "./shell/theme.ts";
import { embedded } from "./state/screen.ts";
import { startSession } from "./state/session.ts";
import { analysis } from "./workers/analysis.ts";

analysis.start();
restoreTheme();
listenForDrops();
listenForClicker();
startSession().then(() => render(<App />, document.body));

// The rest of the site is fetched only after the compiler, so that it never delays the first picture.
if (!embedded) {
  analysis
    .call({ name: "tokenize", args: [""] })
    .then(() => import("./shell/offline.ts"))
    .then(({ workOffline }) => setTimeout(workOffline, 1000), console.warn);
}
