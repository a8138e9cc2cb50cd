import { signal } from "@preact/signals";

const query = matchMedia("(width < 48rem)");

/** True on a phone. The style sheets use the same width. */
export const narrow = signal(query.matches);

query.addEventListener("change", () => {
  narrow.value = query.matches;
});
