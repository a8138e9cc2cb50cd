// A derivation as a form: rules drawn with boxes, so that any part can be an input or a button.

import "./proof.css";
import type { ComponentChildren } from "preact";
import type { ProofLine, ProofPart } from "#tarn";

interface ProofProps {
  contexts: string[];
  /** In preorder. */
  lines: ProofLine[];
  /** Draws a rule's name or a type. */
  drawPart: (part: ProofPart) => ComponentChildren;
}

export function Proof({ contexts, lines, drawPart }: ProofProps) {
  function inference(index: number): ComponentChildren {
    const { depth = 0, parts = [] } = lines[index] ?? {};
    const premises = [];
    for (let next = index + 1; (lines[next]?.depth ?? 0) > depth; next++) {
      if (lines[next]?.depth === depth + 1) premises.push(inference(next));
    }
    const drawn = (wanted: (part: ProofPart) => boolean) =>
      parts
        .filter(wanted)
        .map((part, place) => <span key={place}>{part.role === "text" ? part.text : drawPart(part)}</span>);
    // The conclusion comes first for the keyboard and for a screen reader, and the grid puts it below.
    return (
      <div key={index} class="inference">
        <div class="conclusion">{drawn(({ role }) => role !== "rule")}</div>
        <div class="rule-name">{drawn(({ role }) => role === "rule")}</div>
        <div class="premises">{premises}</div>
      </div>
    );
  }

  return (
    <figure class="proof sideways" tabIndex={0} aria-label="Derivation">
      {inference(0)}
      <figcaption>
        {contexts.map((context) => (
          <div key={context}>{context}</div>
        ))}
      </figcaption>
    </figure>
  );
}
