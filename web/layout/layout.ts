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

const MOST_KEPT = 200;
/** By graph, oldest first. A cursor goes back and forth among a few tokens, and so among a few graphs. */
const kept = new Map<string, Layout>();

/** Graphviz is fetched at the first call. */
export function useLayout(dot: string | null): Answer<Layout> {
  const known = dot === null ? undefined : kept.get(dot);
  const answer = useAnswer<Layout>(graphviz, dot === null || known ? null : { name: "layout", args: [dot] });
  if (known) return { value: known, pending: false, failure: undefined };
  if (answer.value) kept.set(answer.value.dot, answer.value);
  const [oldest] = kept.keys();
  if (oldest && kept.size > MOST_KEPT) kept.delete(oldest);
  return answer;
}
