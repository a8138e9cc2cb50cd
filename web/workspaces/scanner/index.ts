import type { Workspace } from "#web/shell/registry.ts";
import { rules } from "./state.ts";

export default {
  title: "Scanner",
  order: 30,
  load: () => import("./view.tsx"),
  opens: {
    endings: [".l", ".lex", ".flex", ".ll"],
    open(_name, text) {
      rules.value = text;
    },
  },
  saves: () => ({ name: "scanner.l", text: rules.value }),
} satisfies Workspace;
