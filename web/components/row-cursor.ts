import { useLayoutEffect, useState } from "preact/hooks";

const PAGE = 10;

/**
 * The keyboard's place in a `VirtualList`. It rests on `current`, the row at the editor's cursor, until a
 * key or a click moves it; `select` is then called once that row has been fetched. `name` keeps the ids of
 * this list's rows apart from another's.
 */
export function useRowCursor<Row>(
  name: string,
  list: { count: number; first: number; rows: Row[]; current: number | null } | undefined,
  select: (row: Row) => void,
) {
  const [moved, setMoved] = useState<number>();
  const index = moved ?? list?.current ?? 0;
  const row = list?.rows[index - list.first];

  useLayoutEffect(() => {
    if (moved !== undefined && row) select(row);
  }, [moved, row === undefined]);

  function onKeyDown(event: KeyboardEvent) {
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE,
      PageUp: -PAGE,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key as keyof typeof steps];
    if (!step || !list) return;
    event.preventDefault();
    setMoved(Math.max(0, Math.min(index + step, list.count - 1)));
  }

  const idOf = (position: number) => `${name}-${position}`;
  const release = () => setMoved(undefined);
  const listProps = {
    count: list?.count ?? 0,
    first: list?.first ?? 0,
    reveal: index,
    activeId: row && idOf(index),
    onKeyDown,
    onBlur: release,
  };
  const rowProps = (position: number) => ({
    id: idOf(position),
    "aria-selected": position === index,
    onClick: () => setMoved(position),
  });
  const optionProps = (position: number, selected = position === index) => ({
    ...rowProps(position),
    role: "option" as const,
    "aria-selected": selected,
    "aria-posinset": position + 1,
    "aria-setsize": listProps.count,
  });
  return { index, row, release, listProps, rowProps, optionProps };
}
