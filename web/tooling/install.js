// Installs what a fresh clone lacks. It can use nothing but Node itself.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

/** @param {string} command */
const run = (command) => execSync(command, { stdio: "inherit" });
/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json"))
  run("npm ci --ignore-scripts");
if (!execSync("rustup target list --installed").includes("wasm32-unknown-unknown")) {
  run("rustup target add wasm32-unknown-unknown");
}
