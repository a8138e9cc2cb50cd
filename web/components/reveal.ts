/**
 * Scrolls to the first thing that a selector finds in `frame`, if that is out of sight.
 * Unlike `scrollIntoView`, it moves nothing but the frame.
 */
export function reveal(frame: Element | null | undefined, ...selectors: string[]) {
  const target = selectors.map((selector) => frame?.querySelector(selector)).find(Boolean);
  if (!frame || !target) return;
  const [box, view] = [target.getBoundingClientRect(), frame.getBoundingClientRect()];
  const underHead = target.closest("table")?.tHead?.clientHeight ?? 0;
  if (box.top < view.top + underHead || box.bottom > view.bottom) {
    frame.scrollTop += box.top - view.top - Math.max(0, view.height - box.height) / 2;
  }
  if (box.left < view.left || box.right > view.right) {
    frame.scrollLeft += box.left - view.left - Math.max(0, view.width - box.width) / 2;
  }
}
