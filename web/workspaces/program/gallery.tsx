import { MenuItem } from "#web/components/menu.tsx";
import { readExamples } from "#web/course/examples.ts";
import { openInWorkspace } from "#web/state/session.ts";

const examples = readExamples(
  import.meta.glob<string>("../../examples/**/*.*", { eager: true, query: "?raw", import: "default" }),
);

export default function Gallery() {
  return (
    <>
      {examples.map(({ title, summary, state }) => (
        <MenuItem key={title} detail={summary} onChoose={() => openInWorkspace(state)}>
          {title}
        </MenuItem>
      ))}
    </>
  );
}
