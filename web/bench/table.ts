export type Row = Record<string, string | number>;

/** Prints rows under their keys, with numbers to three digits. */
export function print(title: string, rows: Row[]) {
  const cell = (value: string | number) =>
    typeof value === "string" ? value : Number.isNaN(value) ? "–" : `${Number(value.toPrecision(3))}`;
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row).map(cell))];
  const width = (column: number) => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  const padded = lines.map((line) => line.map((text, column) => text.padEnd(width(column))).join("  "));
  console.log(`\n${title}\n${padded.join("\n")}`);
}
