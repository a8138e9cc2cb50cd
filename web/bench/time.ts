/** The best of at least three runs, in milliseconds. Noise only ever adds time. */
export function time(work: () => unknown, budget = 700): number {
  const times: number[] = [];
  const deadline = performance.now() + budget;
  while (times.length < 3 || performance.now() < deadline) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}
