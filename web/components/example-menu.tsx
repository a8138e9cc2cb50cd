import { openState } from "#web/state/session.ts";
import { state } from "#web/state/settings.ts";
import { Menu, MenuItem } from "./menu.tsx";

interface ExampleMenuProps<Example> {
  examples: Example[];
  show: (example: Example) => void;
}

/** An example starts a new draft, so that the work it replaces stays in the old one. */
export function ExampleMenu<Example extends { title: string }>({
  examples,
  show,
}: ExampleMenuProps<Example>) {
  function choose(example: Example) {
    openState(state.value);
    show(example);
  }
  return (
    <Menu label="Examples">
      {examples.map((example) => (
        <MenuItem key={example.title} onChoose={() => choose(example)}>
          {example.title}
        </MenuItem>
      ))}
    </Menu>
  );
}
