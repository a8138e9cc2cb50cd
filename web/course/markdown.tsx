// Draws Markdown as elements, never as markup, so that HTML in a lesson stays text.

import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChildren, Fragment, h } from "preact";

type DrawLink = (href: string, children: ComponentChildren) => ComponentChildren;

function drawAll(tokens: Token[], drawLink: DrawLink): ComponentChildren {
  return tokens.map((token, index) => <Fragment key={index}>{drawMarkdown(token, drawLink)}</Fragment>);
}

export function drawMarkdown(generic: Token, drawLink: DrawLink): ComponentChildren {
  const token = generic as MarkedToken;
  const inside = ({ tokens = [] }: { tokens?: Token[] }) => drawAll(tokens, drawLink);
  const row = (tag: string, cells: Tokens.TableCell[]) => (
    <tr>{cells.map((cell) => h(tag, null, inside(cell)))}</tr>
  );
  switch (token.type) {
    case "heading":
      return h(token.depth === 1 ? "h2" : "h3", null, inside(token));
    case "paragraph":
      return <p>{inside(token)}</p>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, inside(token));
    case "list":
      return h(token.ordered ? "ol" : "ul", null, drawAll(token.items, drawLink));
    case "list_item":
      return <li>{inside(token)}</li>;
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "table":
      return (
        <table class="table">
          <thead>{row("th", token.header)}</thead>
          <tbody>{token.rows.map((cells) => row("td", cells))}</tbody>
        </table>
      );
    case "link":
      return drawLink(token.href, inside(token));
    case "image":
      return <img src={`lessons/${token.href}`} alt={token.text} />;
    case "text":
      return token.tokens ? inside(token) : token.text;
    case "escape":
      return token.text;
    case "br":
    case "hr":
      return h(token.type, null);
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}
