import assert from "node:assert/strict";
import test from "node:test";
import { deflateSync } from "node:zlib";
import { tarn } from "./tarn.js";

test("a script can check answers against an exercise's link", () => {
  const exercise = { prompt: "One or more a.", task: { kind: "regex", model: "a+" } };
  const link = `#v1.${deflateSync(JSON.stringify({ "page.exercise": exercise })).toString("base64url")}`;
  assert.deepEqual(tarn.exerciseIn(link), exercise);
  assert.equal(tarn.exerciseIn(link.slice(0, -9)), null);
  assert.equal(tarn.checkAnswer(exercise.task, "aa*").correct, true);
  assert.equal(tarn.checkAnswer(exercise.task, "a*").correct, false);
});
