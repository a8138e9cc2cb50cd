import { MenuItem } from "#web/components/menu.tsx";
import { usePromise } from "#web/components/use-promise.ts";
import { listLessons } from "./lesson-files.ts";
import { openLesson } from "./open-lesson.ts";

export default function LessonList() {
  const { value: lessons = [], error } = usePromise(listLessons, []);
  if (error) return <p class="placeholder">The list of lessons could not be fetched.</p>;
  return (
    <>
      {lessons.map(({ name, title }, index) => (
        <MenuItem key={name} onChoose={() => openLesson(name)}>
          <span class="number">{index + 1}</span> {title}
        </MenuItem>
      ))}
    </>
  );
}
