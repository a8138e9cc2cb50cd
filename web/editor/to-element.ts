import { type ComponentChild, render } from "preact";

/** For CodeMirror's tooltips, which want an element. */
export function toElement(content: ComponentChild): HTMLElement {
  const element = document.createElement("div");
  render(content, element);
  return element;
}
