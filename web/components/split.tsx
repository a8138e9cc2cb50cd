import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface SplitProps {
  /** The first part's share at the start, in percent. */
  share: number;
  /** One above the other. On a phone they always are. */
  stacked?: boolean;
  children: [ComponentChildren, ComponentChildren];
}

/** Two `.column`s with a divider to drag. */
export function Split({ share: initial, stacked = false, children: [first, second] }: SplitProps) {
  const [share, setShare] = useState(initial);
  const resize = (percent: number) => setShare(Math.min(85, Math.max(15, percent)));

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
    const divider = currentTarget as HTMLElement;
    const box = divider.hasPointerCapture(pointerId) && divider.parentElement?.getBoundingClientRect();
    if (box) resize(100 * (stacked ? (clientY - box.top) / box.height : (clientX - box.left) / box.width));
  }

  return (
    <div class={stacked ? "split stacked" : "split"} style={{ "--share": `${share}%` }}>
      <div class="column">{first}</div>
      <hr
        tabIndex={0}
        aria-label="Divider"
        aria-orientation={stacked ? "horizontal" : "vertical"}
        aria-valuenow={Math.round(share)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={onPointerMove}
        onKeyDown={({ key }) =>
          resize(share + ({ ArrowLeft: -5, ArrowUp: -5, ArrowRight: 5, ArrowDown: 5 }[key] ?? 0))
        }
      />
      <div class="column">{second}</div>
    </div>
  );
}
