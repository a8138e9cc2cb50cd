// The other half of bulk.rs, which the build appends to tarn.js. A loop on this side saves a call across
// the boundary for each element.
// biome-ignore-all lint/correctness/noUnusedVariables: wasm-bindgen's glue calls them

/** `cells` has three numbers for each token: an index into `kinds`, `from` and `to`. */
function tokenObjects(kinds, cells) {
  const tokens = new Array(cells.length / 3);
  for (let index = 0, cell = 0; cell < cells.length; index++, cell += 3) {
    tokens[index] = { kind: kinds[cells[cell]], from: cells[cell + 1], to: cells[cell + 2] };
  }
  return tokens;
}

/** Several times as fast as `Array.from`. */
function plainArray(cells) {
  const array = new Array(cells.length);
  for (let index = 0; index < cells.length; index++) array[index] = cells[index];
  return array;
}
