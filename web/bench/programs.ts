// Mere programs to time.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export interface Program {
  path: string;
  source: string;
  /** The files that it imports. */
  files: Record<string, string>;
  /** Imports included. */
  lines: number;
}

/** The nearest folder with a mere.toml, or else nothing. */
function packageRoot(folder: string): string {
  if (existsSync(join(folder, "mere.toml"))) return folder;
  return folder === dirname(folder) ? "" : packageRoot(dirname(folder));
}

export function load(file: string): Program {
  const path = resolve(file);
  const root = packageRoot(dirname(path));
  const manifest = root ? readFileSync(join(root, "mere.toml"), "utf8") : "";
  const prefix = manifest.match(/^path = "(.*)"/m)?.[1] ?? "";
  const files: Record<string, string> = {};
  const visit = (name: string) => {
    if (name in files || !existsSync(name)) return;
    files[name] = readFileSync(name, "utf8");
    for (const [, wanted = ""] of files[name].matchAll(/^import "(.*)"/gm)) {
      visit(wanted.startsWith(`${prefix}/`) ? wanted.replace(prefix, root) : join(dirname(name), wanted));
    }
  };
  visit(path);
  const lines = Object.values(files).join("").split("\n").length;
  const { [path]: source = "", ...imported } = files;
  const needsManifest = root && Object.keys(imported).length > 0;
  return {
    path,
    source,
    lines,
    files: needsManifest ? { ...imported, [join(root, "mere.toml")]: manifest } : imported,
  };
}

/** The files and folders in a setting such as `RUN=a.mere:folder`. */
export function listed(setting: string | undefined): Program[] {
  const inside = (path: string) =>
    statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path];
  return (setting?.split(":") ?? [])
    .flatMap(inside)
    .filter((path) => path.endsWith(".mere"))
    .map(load);
}

const SECTION = `
// Section #: shapes, a ledger, and a report on both.
type shape# = Dot# | Box# of int * int | Many# of shape# list;
type Ledger# = { name: str, total: int, entries: (str * int) list };

let rec area# = fn shape ->
  match shape with
  | Dot# -> 0
  | Box# (width, height) when width > 0 -> width * height + #
  | Box# _ -> 0
  | Many# shapes -> list_sum (list_map shapes area#);

let post# = fn (ledger: Ledger#) -> fn label -> fn amount ->
  let total = ledger.total + amount in
  if total < 0 then Err "{label} overdraws {ledger.name}"
  else Ok ({ ledger | total = total, entries = (label, amount) :: ledger.entries });

let report# = fn shapes ->
  let start = Ledger# { name = "book #", total = 0, entries = [] } in
  let sizes = [area# shape | shape <- shapes, shape != Dot#] in
  let step = fn so_far -> fn size ->
    result_and_then so_far (fn ledger -> post# ledger (show size) size) in
  match list_fold sizes (Ok start) step with
  | Ok ledger -> str_join ", " (list_map ledger.entries fst)
  | Err reason -> reason;
`;

/** A well-typed program of about so many lines. */
export function generated(lines: number): string {
  const count = Math.ceil(lines / (SECTION.split("\n").length - 1));
  const sections = Array.from({ length: count }, (_, index) => SECTION.replaceAll("#", `${index}`));
  return `${sections.join("")}\nreport0 [Box0 (2, 3), Many0 ([Dot0])]\n`;
}
