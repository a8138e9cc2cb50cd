// The built package, loaded as a Node user would load it.
import { readFileSync } from "node:fs";
import * as tarn from "#tarn";

tarn.initSync({ module: readFileSync(new URL("../../../pkg/tarn_bg.wasm", import.meta.url)) });

export { tarn };
