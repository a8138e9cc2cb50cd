// Node cannot fetch a file, so there the package starts itself, and `init` has nothing left to do.
import { readFileSync } from "node:fs";
import { initSync } from "../../pkg/tarn.js";

initSync({ module: readFileSync(new URL("../../pkg/tarn_bg.wasm", import.meta.url)) });

export * from "../../pkg/tarn.js";
export { default } from "../../pkg/tarn.js";
