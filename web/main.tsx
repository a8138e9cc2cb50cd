import { render } from "preact";
import { App } from "./shell/app.tsx";
import { startSession } from "./state/session.ts";
import { analysis } from "./workers/analysis.ts";

analysis.start();
startSession().then(() => render(<App />, document.body));
