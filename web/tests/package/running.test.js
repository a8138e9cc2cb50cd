import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { tarn } from "./tarn.js";

test("run gives the output and the value", () => {
  const source = '{ print (read_line ()); print_err "aside"; (read_file "a.txt", 0.1 + 0.2) }';
  const ran = tarn.run(source, { input: "é\n", files: { "a.txt": "text" } });
  assert.deepEqual(
    [ran.output, ran.errorOutput, ran.value, ran.diagnostics],
    ["é\n", "aside\n", '("text", 0.30000000000000004)', []],
  );
});

test("a failure is a diagnostic at its source, in UTF-16 units", () => {
  const source = '{ print "🙂"; 1 / 0 }';
  const { output, value, diagnostics } = tarn.run(source);
  assert.deepEqual([output, value], ["🙂\n", null]);
  assert.equal(source.slice(diagnostics[0].from, diagnostics[0].to), "1 / 0");
});

test("sizes past 32 bits do not wrap round", () => {
  for (const source of [
    'str_repeat "a" 4294967297',
    "bytebuf_new 4294967297",
    'char_at "ab" 4294967297',
    'substring "ab" 4294967296 4294967297',
    "let v = vec_new () in { vec_push v 1; vec_get v 4294967296 }",
  ]) {
    assert.deepEqual(tarn.typecheck(source).diagnostics, [], source);
    assert.equal(tarn.run(source).value, null, source);
  }
});

test("an execution goes on only when it is advanced", () => {
  const execution = new tarn.Execution('{ print "start"; list_len (1..100000) }');
  const first = execution.advance(1000);
  assert.deepEqual([first.ending, first.printed], ["unfinished", [{ text: "start\n", isError: false }]]);
  const last = execution.advance(10_000_000);
  assert.deepEqual([last.ending, last.printed, last.value], ["finished", [], "100000"]);
});

const LEAKS = {
  "a list": "let rec go = fn xs -> go (1 :: xs) in go []",
  "a vector": "let v = vec_new () in while true do vec_push v 1",
  "a string": 'let rec go = fn s -> go (s ++ s) in go "ab"',
  "a recursion": "let rec f = fn xs -> 1 + f (1 :: 2 :: 3 :: 4 :: 5 :: xs) in f []",
};

for (const [name, source] of Object.entries(LEAKS)) {
  test(`wasm memory stays under twice the limit when ${name} grows for ever`, async () => {
    // Memory never shrinks, so each case has an instance of its own.
    const fresh = await import(`../../../pkg/tarn.js?${name}`);
    const { memory } = fresh.initSync({
      module: readFileSync(new URL("../../../pkg/tarn_bg.wasm", import.meta.url)),
    });
    assert.match(fresh.run(source).diagnostics[0].message, /limit of .*320 MB/);
    assert.ok(memory.buffer.byteLength < 2 * 320 * 2 ** 20);
  });
}
