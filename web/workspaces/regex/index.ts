import type { Workspace } from "#web/shell/registry.ts";
import { source } from "./state.ts";

export default {
  title: "Regex",
  order: 20,
  load: () => import("./view.tsx"),
  opens: {
    endings: [".jff"],
    open(_name, text) {
      source.value = text;
    },
  },
} satisfies Workspace;
