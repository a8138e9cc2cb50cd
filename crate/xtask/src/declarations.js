// Asks a quick build for its TypeScript declarations. crate/wasm/src/declarations.rs is the other half.
import { readFileSync } from "node:fs";
import { declarations, initSync } from "./pkg/tarn.js";

const exported = initSync({ module: readFileSync("pkg/tarn_bg.wasm") });
for (const name of Object.keys(exported).sort()) if (name.startsWith("declare:")) exported[name]();
process.stdout.write(declarations());
