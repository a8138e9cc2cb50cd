import type { Workspace } from "#web/shell/registry.ts";

export default { title: "Program", order: 10, load: () => import("./view.tsx") } satisfies Workspace;
