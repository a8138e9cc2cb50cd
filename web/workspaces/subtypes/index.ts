import type { Workspace } from "#web/shell/registry.ts";

export default { title: "Subtypes", order: 40, load: () => import("./view.tsx") } satisfies Workspace;
