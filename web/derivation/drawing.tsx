import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { JudgementLine, JudgementPart, ProofTree } from "#tarn";
import { CROSS, layOut, nameWidth, type Placed, widthOf } from "./layout.ts";

// In sixteenths of a rem.
const ROW = 30;
const NOTE_ROW = 21;
const NOTE_GAP = 36;
const MARGIN = 12;

/** What the pointer can do with a line. */
export interface Handlers {
  link: (line: JudgementLine) => object;
  explain: (line: JudgementLine) => object;
  fold: (line: JudgementLine) => void;
}

interface DrawingProps {
  proof: ProofTree;
  /** Set under the contexts. */
  notes: string[];
  handlers: Handlers;
  figure: RefObject<SVGSVGElement | null>;
}

export function Drawing({ proof, notes, handlers, figure }: DrawingProps) {
  const { placed, left, right } = layOut(proof.lines);
  const contexts = proof.contexts.map(({ name, definition }): JudgementPart[] => [
    { role: "context", text: name },
    { role: "sign", text: " = " },
    ...definition,
  ]);
  const solved = notes.map((text): JudgementPart[] => [{ role: "type", text }]);
  const legend = [contexts, solved].flatMap((items) =>
    inRows(items, Math.min(Math.max(right - left, 480), 900)),
  );
  const legendWidth = Math.max(0, ...legend.map(({ width }) => width));
  const middle = (left + right) / 2;
  const width = Math.max(right - left, legendWidth) + 2 * MARGIN;
  // Contexts go under the conclusion, as far as the figure's edges allow.
  const slack = Math.max(0, right - left - legendWidth) / 2;
  const legendMiddle = Math.min(Math.max(0, middle - slack), middle + slack);
  const rise = ({ depth, open }: JudgementLine) => (depth + (open === false ? 1.6 : 1)) * ROW;
  const top = Math.max(...proof.lines.map(rise)) + MARGIN / 2;
  const height = top + legend.length * NOTE_ROW + (legend.length > 0 ? 2 : 1) * MARGIN;

  useLayoutEffect(() => {
    const about = (selector: string) => figure.current?.querySelector(`${selector} .judgement`);
    const target = about(".is-current") ?? about(".failed") ?? about("");
    if (target && figure.current?.parentElement) bringIntoView(target, figure.current.parentElement);
  }, [proof]);

  return (
    <svg
      ref={figure}
      class="derivation"
      role="img"
      aria-label="The derivation. The outline holds the same judgements as a list."
      viewBox={`${middle - width / 2} ${-top} ${width} ${height}`}
      style={{ "--width": `${width / 16}rem`, "--height": `${height / 16}rem` }}
    >
      {placed.map((at, index) => (
        <Inference key={index} at={at} handlers={handlers} />
      ))}
      {legend.flatMap((row, index) =>
        row.items.map(({ parts, x }) => (
          <text
            key={`${index} ${x}`}
            class="legend"
            x={legendMiddle - row.width / 2 + x}
            y={MARGIN + 6 + (index + 0.6) * NOTE_ROW}
          >
            <Parts parts={parts} />
          </text>
        )),
      )}
    </svg>
  );
}

function Inference({ at: { line, x, width, bar }, handlers }: { at: Placed; handlers: Handlers }) {
  const barY = -ROW + 8;
  return (
    <g
      class={`inference ${line.standing}${line.current ? " is-current" : ""}`}
      transform={`translate(${x} ${-line.depth * ROW})`}
    >
      <g class="judgement" {...handlers.link(line)}>
        <rect x={-width / 2 - 4} y={-18} width={width + 8} height={22} rx={4} />
        <text x={-width / 2} y={-2}>
          <Parts parts={line.parts} />
        </text>
        {line.standing === "failed" && (
          <path class="cross" d={`M${width / 2 - CROSS + 8} -11.5l9 9m0-9l-9 9`} />
        )}
      </g>
      {line.rule !== null && (
        <>
          <path class="line" d={`M${-bar / 2} ${barY}h${bar}`} />
          <g class="name" {...handlers.explain(line)}>
            <rect x={bar / 2 + 2} y={barY - 10} width={nameWidth(line)} height={20} rx={4} />
            <text x={bar / 2 + 6} y={barY + 4}>
              {line.rule}
            </text>
          </g>
        </>
      )}
      {line.open !== null && (
        // biome-ignore lint/a11y/noStaticElementInteractions: the outline folds by keyboard
        <g
          class={line.open ? "fold" : "fold shut"}
          transform={line.open ? `translate(${-bar / 2 - 9} ${barY})` : `translate(0 ${barY - 14})`}
          onClick={() => handlers.fold(line)}
        >
          <title>{line.open ? "Fold" : "Unfold"}</title>
          <rect x={line.open ? -8 : -20} y={-10} width={line.open ? 16 : 40} height={20} rx={4} />
          <path d={line.open ? "M-3-1.5l3 3 3-3" : "M0-5.5v0M0 0v0M0 5.5v0"} />
        </g>
      )}
    </g>
  );
}

function Parts({ parts }: { parts: JudgementPart[] }) {
  return parts.map(({ role, text }, index) => (
    <tspan key={index} class={role}>
      {text}
    </tspan>
  ));
}

/** Fills each row with as many items as fit. */
function inRows(items: JudgementPart[][], room: number) {
  const rows: { width: number; items: { parts: JudgementPart[]; x: number }[] }[] = [];
  for (const parts of items) {
    const [row, width] = [rows.at(-1), widthOf(parts)];
    if (row && row.width + NOTE_GAP + width <= room) {
      row.items.push({ parts, x: row.width + NOTE_GAP });
      row.width += NOTE_GAP + width;
    } else rows.push({ width, items: [{ parts, x: 0 }] });
  }
  return rows;
}

/** Unlike `scrollIntoView`, it moves only this scroller, and only if it has to. */
export function bringIntoView(target: Element, scroller: HTMLElement) {
  const [box, view] = [target.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (box.left < view.left || box.right > view.right) {
    scroller.scrollLeft += box.left - view.left - Math.max(0, view.width - box.width) / 2;
  }
  if (box.top < view.top || box.bottom > view.bottom) {
    scroller.scrollTop += box.top - view.top - view.height / 2;
  }
}
