import assert from "node:assert/strict";
import { test } from "node:test";
import { tarn } from "./tarn.js";

test("relate gives the verdict, the join and the meet", () => {
  assert.deepEqual(tarn.relate("<int> -> int", "<int, int> -> int"), {
    subtype: true,
    join: "<int, int> -> int",
    meet: "<int> -> int",
    diagnostics: [],
  });
});

test("relate says which type is at fault, in UTF-16 offsets", () => {
  const [{ message, from, to }] = tarn.relate("int", "// 🙂\n<innt>").diagnostics;
  assert.match(message, /^In the right type: .*`innt`/);
  assert.deepEqual([from, to], [7, 11]);
});
