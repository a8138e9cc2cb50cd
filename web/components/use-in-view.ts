import { useLayoutEffect, useState } from "preact/hooks";

/** Whether any of `element` is on screen. It is taken to be until the browser says otherwise. */
export function useInView(element: Element | null | undefined): boolean {
  const [inView, setInView] = useState(true);
  useLayoutEffect(() => {
    if (!element) return setInView(true);
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? true));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return inView;
}
