export const numeral: (number: number) => string = new Intl.NumberFormat("en").format;

/** "1 state", "1,024 states" */
export function counted(number: number, noun: string): string {
  return `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
}
