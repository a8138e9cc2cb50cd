import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tarn } from "./tarn.js";

test("each example in the tour gives what its last comment says", () => {
  const examples = [...readFileSync("docs/language.md", "utf8").matchAll(/```mere\n([^`]*)\/\/ (.*)\n```/g)];
  assert.equal(examples.length, 8);
  for (const [, source, value] of examples) {
    const ran = tarn.run(source);
    assert.deepEqual([ran.value, ran.diagnostics], [value, []], source);
  }
});
