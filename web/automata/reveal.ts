/** Scrolls `frame` alone to the first thing that a selector finds in it, if that is out of sight. */
export function reveal(frame: HTMLElement, ...selectors: string[]) {
  const target = selectors.map((selector) => frame.querySelector(selector)).find(Boolean);
  if (!target) return;
  const [inner, outer] = [target.getBoundingClientRect(), frame.getBoundingClientRect()];
  // A table's head covers one row at the top.
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
    frame.scrollTop += inner.top - outer.top - outer.height / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    frame.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}
