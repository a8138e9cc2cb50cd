import "./table.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MachineView } from "#tarn";
import { reveal } from "#web/components/reveal.ts";
import { pointsAt, type Study } from "./study.ts";

export function TransitionTable({ study, machine }: { study: Study; machine: MachineView }) {
  const { stage, title, table, tuple } = machine;
  const { head, rows, firstSymbol, symbols, columnsLeftOut, previousPage, nextPage } = table;
  const frame = useRef<HTMLDivElement>(null);
  const kind = (column: number) =>
    column >= firstSymbol && column < firstSymbol + symbols ? "symbol" : "remark";

  useLayoutEffect(() => {
    if (!study.pointed.value) reveal(frame.current, ".current", "tr.linked th", "tr.lit th");
  }, [table]);

  const turnTo = (state: number | null, label: string) => (
    <button
      type="button"
      disabled={state === null}
      onClick={() => {
        if (state !== null) study.selected.value = { stage, state };
      }}
    >
      {label}
    </button>
  );

  return (
    <div class="transitions">
      <div ref={frame} class="frame" tabIndex={0}>
        <table class="table" aria-label={`${title} table`}>
          <thead>
            <tr>
              {head.map((cell, column) => (
                <th key={column} scope="col" class={kind(column)} title={cell}>
                  {cell}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ state, cells: [name, ...cells], look, linked, litCell }) => (
              <tr
                key={state}
                class={`${look}${linked ? " linked" : ""}`}
                {...pointsAt(study, { stage, state })}
              >
                <th scope="row">
                  <button type="button">{name}</button>
                </th>
                {cells.map((cell, index) => (
                  <td key={index} class={`${kind(index + 1)}${litCell === index + 1 ? " current" : ""}`}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {(previousPage !== null || nextPage !== null) && (
        <div class="pages">
          {turnTo(previousPage, "Earlier rows")}
          {turnTo(nextPage, "Later rows")}
        </div>
      )}
      {columnsLeftOut > 0 && <p class="caption">{columnsLeftOut} more columns are in the exported table.</p>}
      {!study.query.walk && <FiveTuple tuple={tuple} />}
    </div>
  );
}

function FiveTuple({ tuple }: Pick<MachineView, "tuple">) {
  return (
    <p class="tuple">
      (<i>Q</i>, Σ, δ, <i>q₀</i>, <i>F</i>), where δ is the table
      {tuple.map(([name, value]) => (
        <span key={name}>
          , {name === "Σ" ? name : <i>{name}</i>}&nbsp;=&nbsp;<code>{value}</code>
        </span>
      ))}
    </p>
  );
}
