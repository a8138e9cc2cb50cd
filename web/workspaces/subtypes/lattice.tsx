import { createRef } from "preact";
import type { LatticeType } from "#tarn";
import { ExportMenu } from "#web/components/export-menu.tsx";
import { widthOf } from "#web/derivation/layout.ts";
import { useLayout } from "#web/layout/layout.ts";

const figure = createRef<SVGSVGElement>();
const MARGIN = 6;
/** Graphviz measures nodes in inches. */
const POINTS = 72;

function toDot(types: LatticeType[]): string {
  const nodes = types.map(({ text, names }, index) => {
    const width = Math.max(widthOf([{ text }]), widthOf([{ text: names.join(" = ") }])) + 12;
    return `${index} [width=${width / POINTS} height=${(names.length > 0 ? 40 : 22) / POINTS}]`;
  });
  const edges = types.flatMap(({ supertypes }, index) => supertypes.map((above) => `${above} -> ${index}`));
  const style = 'ranksep=0.25 nodesep=0.25 node [shape=box fixedsize=true label=""] edge [dir=none]';
  return `digraph { ${style}\n${[...nodes, ...edges].join("\n")} }`;
}

/** A Hasse diagram: a line goes up from each type to those just above it. */
export function Lattice({ types, dimmed }: { types: LatticeType[]; dimmed: boolean }) {
  const dot = toDot(types);
  const { value: layout } = useLayout(dot);
  const facts = types.flatMap(({ text, supertypes }) =>
    supertypes.map((above) => `${text} <: ${types[above]?.text}`),
  );
  const [width, height] = [(layout?.width ?? 0) + 2 * MARGIN, (layout?.height ?? 0) + 2 * MARGIN];
  return (
    <>
      <div class="bar">
        <h2 class="caption">Part of the lattice, with supertypes above</h2>
        <div class="actions">
          <ExportMenu
            name="lattice"
            figure={() => figure.current}
            formats={[{ label: "Text", ending: "txt", text: () => `${facts.join("\n")}\n` }]}
          />
        </div>
      </div>
      <figure class={dimmed ? "scroll lattice dimmed" : "scroll lattice"} tabIndex={0} aria-label="Lattice">
        {layout?.dot === dot && (
          <svg
            ref={figure}
            role="img"
            aria-label={facts.join("; ")}
            viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
            style={{ "--width": `${width / 16}rem`, "--height": `${height / 16}rem` }}
          >
            {[...layout.edges].map(([name, { path }]) => (
              <path key={name} d={path} />
            ))}
            {types.map(({ text, names }, index) => {
              const box = layout.nodes.get(`${index}`);
              const isGiven = names.includes("S") || names.includes("T");
              return (
                box && (
                  <g
                    key={index}
                    class={isGiven ? "given" : names.length > 0 ? "bound" : undefined}
                    transform={`translate(${box.x} ${box.y})`}
                  >
                    <rect
                      x={-box.width / 2}
                      y={-box.height / 2}
                      width={box.width}
                      height={box.height}
                      rx={4}
                    />
                    <text class="names" y={-4}>
                      {names.join(" = ")}
                    </text>
                    <text y={names.length > 0 ? 13 : 5}>{text}</text>
                  </g>
                )
              );
            })}
          </svg>
        )}
      </figure>
    </>
  );
}
