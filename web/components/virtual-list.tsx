import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Rows `from` up to but not including `to`. */
export interface Rows {
  from: number;
  to: number;
}

export const FIRST_ROWS: Rows = { from: 0, to: 48 };

/** Rows are fetched in blocks of this many, so that most scrolling asks for nothing. */
const BLOCK = 16;
/** Browsers cap an element's height, so a longer list scrolls faster than its scroll bar. */
const HEIGHT_LIMIT = 8_000_000;
const ROW_REM = 1.625;

interface VirtualListProps {
  label: string;
  count: number;
  /** The index of the first child. */
  first: number;
  /** One element per row, each one line high. */
  children: ComponentChildren;
  /** Asks for other rows as the list scrolls. */
  onRows: (rows: Rows) => void;
  /** A row to scroll into view whenever this changes. */
  reveal?: number | null;
  role?: "listbox" | "tree";
  /** The id of the row that the keyboard is on. */
  activeId?: string;
  onKeyDown?: (event: KeyboardEvent) => void;
  onBlur?: () => void;
}

/** A scrolling list of any length, of which only the rows in view exist. */
export function VirtualList(props: VirtualListProps) {
  const { label, count, first, children, onRows, reveal, role = "group", activeId, ...handlers } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const asked = useRef(FIRST_ROWS);
  const [row, setRow] = useState(ROW_REM * 16);
  const [skipped, setSkipped] = useState(0);
  const height = Math.min(count * row, HEIGHT_LIMIT);
  const speed = (view: number) => (height > view ? (count * row - view) / (height - view) : 1);

  function measure() {
    if (!scroller.current) return;
    const { scrollTop, clientHeight } = scroller.current;
    const top = scrollTop * speed(clientHeight);
    const from = Math.max(0, Math.floor(top / row / BLOCK - 0.5) * BLOCK);
    const to = Math.ceil((top + clientHeight) / row / BLOCK + 0.5) * BLOCK;
    setRow(ROW_REM * Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
    setSkipped(top - scrollTop);
    if (from === asked.current.from && to === asked.current.to) return;
    asked.current = { from, to };
    onRows(asked.current);
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, [count, row]);

  useLayoutEffect(() => {
    if (!scroller.current || reveal === undefined || reveal === null) return;
    const { scrollTop, clientHeight } = scroller.current;
    const offset = reveal * row - scrollTop * speed(clientHeight);
    if (offset >= 0 && offset + row <= clientHeight) return;
    scroller.current.scrollTop = (reveal * row - clientHeight / 2) / speed(clientHeight);
    measure();
  }, [reveal]);

  const aria = { role, "aria-label": label, "aria-activedescendant": activeId } as const;
  return (
    <div ref={scroller} class="scroll virtual-list" tabIndex={0} onScroll={measure} {...aria} {...handlers}>
      <div style={{ height: `${height}px` }}>
        <div class="rows" style={{ translate: `0 ${first * row - skipped}px` }}>
          {children}
        </div>
      </div>
    </div>
  );
}
