import { LAST_STEP } from "#web/components/stepper.tsx";
import { type Cell, setting } from "#web/state/settings.ts";

/** A stored step for each tab of a workspace, under keys such as `regex.subsets.step`. */
export function stepSettings(workspace: string): (tab: string) => Cell<number> {
  const steps = new Map<string, Cell<number>>();
  return (tab) => {
    const step = steps.get(tab) ?? setting(`${workspace}.${tab}.step`, LAST_STEP);
    steps.set(tab, step);
    return step;
  };
}
