import assert from "node:assert/strict";
import { test } from "node:test";
import { tarn } from "./tarn.js";

test("format takes a style and a width", () => {
  assert.equal(tarn.format("x|>f // call").text, "x |> f // call\n");
  assert.equal(tarn.format("x|>f", { width: 5 }).text, "x\n|> f\n");
  assert.equal(tarn.format("x|>f // call", { style: "canonical" }).text, "f x\n");
});

test("source that does not parse has no formatted text", () => {
  const { text, diagnostics } = tarn.format("(1 +");
  assert.deepEqual([text, diagnostics[0].severity], [null, "error"]);
});

test("an import is kept, and what it declares decides how the rest parses", () => {
  const files = { "box.mere": "type box = Box of int;" };
  const { text } = tarn.format('import "box.mere"; f Box 1', { files, style: "canonical" });
  assert.equal(text, 'import "box.mere";\n\nf (Box 1)\n');
});

test("500 levels of nesting fit the stack", () => {
  for (const [open, close] of [
    ["f (", ")"],
    ["[", "]"],
    ["let a = ", " in a"],
    ["match a with _ -> ", ""],
  ]) {
    const source = `${open.repeat(500)}x${close.repeat(500)}`;
    assert.notEqual(tarn.reformat(source, [0]).text, null, open);
    assert.notEqual(tarn.format(source, { style: "canonical" }).text, null, open);
  }
});
