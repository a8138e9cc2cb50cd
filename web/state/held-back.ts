// An editor tells the page of a keystroke a little later. Whatever reads or replaces a text meanwhile catches up first.

/** For each editor on screen, what makes it tell at once. */
export const reporters = new Set<() => void>();

export function catchUp() {
  for (const report of reporters) report();
}
