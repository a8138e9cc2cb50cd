// Where Graphviz puts the nodes and edges of a DOT graph, in SVG's coordinates.

import { Remote } from "#web/workers/remote.ts";
import { type Answer, useAnswer } from "#web/workers/use-answer.ts";

export interface Point {
  x: number;
  y: number;
}

/** Its point is its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Route {
  /** SVG path data, as is `arrowhead`. */
  path: string;
  arrowhead?: string;
  /** The centre of its label. */
  label?: Point;
}

export interface Layout {
  /** The graph that this is the layout of. */
  dot: string;
  width: number;
  height: number;
  /** By name. */
  nodes: Map<string, Box>;
  /** By `id`, or else by `tail->head`. */
  edges: Map<string, Route>;
}

const graphviz = new Remote(
  () => new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" }),
);

/** Graphviz is fetched at the first call. */
export function useLayout(dot: string | null): Answer<Layout> {
  return useAnswer(graphviz, dot === null ? null : { name: "layout", args: [dot] });
}
