import type { Cell } from "#web/state/settings.ts";

interface SegmentedProps<T extends string> {
  label: string;
  choice: Cell<T>;
  /** A title for each choice, in order. */
  titles: Record<T, string>;
}

/** A choice among a few views. */
export function Segmented<T extends string>({ label, choice, titles }: SegmentedProps<T>) {
  return (
    <fieldset class="segmented" aria-label={label}>
      {(Object.keys(titles) as T[]).map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={choice.value === name}
          onClick={() => {
            choice.value = name;
          }}
        >
          {titles[name]}
        </button>
      ))}
    </fieldset>
  );
}
