import type { Workspace } from "#web/shell/registry.ts";
import { openFile } from "./files.ts";
import { path, source } from "./state.ts";

export default {
  title: "Program",
  order: 10,
  load: () => import("./view.tsx"),
  opens: { endings: [".mere", ".toml", ".txt"], open: openFile },
  saves: () => ({ name: path.value, text: source.value }),
} satisfies Workspace;
