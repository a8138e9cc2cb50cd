import type { Cell } from "#web/state/settings.ts";

export function Checkbox({ label, checked }: { label: string; checked: Cell<boolean> }) {
  return (
    <label>
      <input
        type="checkbox"
        checked={checked.value}
        onChange={({ currentTarget }) => {
          checked.value = currentTarget.checked;
        }}
      />
      {label}
    </label>
  );
}
