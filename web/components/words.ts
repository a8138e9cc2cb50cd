export function numeral(number: number): string {
  return number.toLocaleString("en");
}

/** "1 state", "1,024 states" */
export function counted(number: number, noun: string): string {
  return `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
}
