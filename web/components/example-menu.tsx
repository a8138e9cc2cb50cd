import { Menu, MenuItem } from "./menu.tsx";

interface ExampleMenuProps<Example> {
  examples: Example[];
  /** It should start a draft, so that the work it replaces stays in the old one. */
  open: (example: Example) => void;
}

export function ExampleMenu<Example extends { title: string }>({
  examples,
  open,
}: ExampleMenuProps<Example>) {
  return (
    <Menu label="Examples">
      {examples.map((example) => (
        <MenuItem key={example.title} onChoose={() => open(example)}>
          {example.title}
        </MenuItem>
      ))}
    </Menu>
  );
}
