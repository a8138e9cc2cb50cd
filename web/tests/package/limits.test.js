import assert from "node:assert/strict";
import { test } from "node:test";
import { tarn } from "./tarn.js";

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join("");
const nested = (depth, open, core, close) => open.repeat(depth) + core + close.repeat(depth);
const errors = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");

const NESTINGS = {
  parentheses: ["(", "1", ")"],
  sums: ["0 + (", "1", ")"],
  calls: ["abs (", "1", ")"],
  lets: ["let x = ", "1", " in x"],
  ifs: ["if true then ", "1", " else 0"],
  matches: ["match 1 with | 0 -> 0 | _ -> ", "1", ""],
  blocks: ["{ (); ", "1", " }"],
  negations: ["- ", "1", ""],
  "first arguments": ["min (", "1", ") 1"],
  "applied functions": ["(fn x -> ", "1", ") 1"],
};

const LONG = {
  "20,000 declarations": [
    `let x0 = 0;\n${times(20_000, (n) => `let x${n + 1} = x${n} + 1;\n`)}x20000`,
    "20000",
  ],
  "20,000 lets": [`let x0 = 0 in\n${times(20_000, (n) => `let x${n + 1} = x${n} + 1 in\n`)}x20000`, "20000"],
  "a sum of 100,000": [`0${" + 1".repeat(100_000)}`, "100000"],
  "a list of 100,000": [`list_len [${"1, ".repeat(100_000)}]`, "100000"],
  "100,000 conses": [`list_len (${"1 :: ".repeat(100_000)}[])`, "100000"],
  "100,000 conditions": [`true${" && true".repeat(100_000)}`, "true"],
  "3,000 else ifs": [`let n = 2999 in ${times(3_000, (n) => `if n == ${n} then ${n} else `)}0`, "2999"],
  "5,000 arms": [`match 4999 with ${times(5_000, (n) => `| ${n} -> ${n}\n`)}| _ -> 0`, "4999"],
  "a block of 20,000": [`{ ${"(); ".repeat(20_000)}1 }`, "1"],
  "a pipeline of 1,000": [`0${" |> incr".repeat(1_000)}`, "1000"],
  "a composition of 500": [`(${"incr >> ".repeat(500)}id) 0`, "500"],
  "500 nested fors": [nested(500, "for x in [1] do ", "()", ""), "()"],
  "250 nested whiles": [nested(250, "while false do ", "()", ""), "()"],
  ...Object.fromEntries(
    Object.entries(NESTINGS).map(([name, parts]) => [`500 nested ${name}`, [nested(500, ...parts), "1"]]),
  ),
};

for (const [name, [source, value]] of Object.entries(LONG)) {
  test(`works: ${name}`, () => {
    assert.deepEqual(errors(tarn.parse(source)), []);
    assert.equal(tarn.run(source).value, value);
    for (const style of ["source", "canonical"]) assert.deepEqual(errors(tarn.format(source, { style })), []);
  });
}

const EXCESS = {
  ...Object.fromEntries(
    Object.entries(NESTINGS).map(([name, parts]) => [`nested ${name}`, nested(50_000, ...parts)]),
  ),
  "nested patterns": `let ${nested(50_000, "(", "x", ")")} = 1; x`,
  "a long pattern in nested fors": nested(
    500,
    "for x in [1] do ",
    `match [] with [${"_, ".repeat(500)}y] -> () | _ -> ()`,
    "",
  ),
  "nested types": `([] : int${" list".repeat(50_000)})`,
  "nested modules": nested(50_000, "module M { ", "", "}"),
  "a pipeline of 50,000": `0${" |> incr".repeat(50_000)}`,
  "a chain of fields": `x${".y".repeat(50_000)}`,
  "a type that doubles": `let f0 = fn x -> (x, x);${times(5, (n) => `let f${n + 1} = fn x -> f${n} (f${n} x);`)} f5 0`,
  "a scheme that doubles": `let a0 = id;${times(40, (n) => `let a${n + 1} = (a${n}, a${n});`)} 0`,
  "an alias that doubles": `type t0 = int;${times(40, (n) => `type t${n + 1} = t${n} * t${n};`)} 0`,
  "a huge file": "1 + ".repeat(3_000_000),
  "endless recursion": "let rec f = fn n -> 1 + f n in f 0",
  "endless output": 'while true do print (str_repeat "x" 1000)',
  "endless spawning": "while true do detach (spawn (fn () -> sleep_ms 1000000))",
  "endless short threads": "while true do join (spawn (fn () -> ()))",
  "endless allocation": 'let v = vec_new () in while true do vec_push v (str_repeat "x" 100000)',
};

for (const [name, source] of Object.entries(EXCESS)) {
  test(`names a limit: ${name}`, () => {
    assert.match(errors(tarn.run(source))[0].message, /limit/);
    for (const style of ["source", "canonical"]) assert.ok(tarn.format(source, { style }).diagnostics);
  });
}

test("names a limit: regexes and types", () => {
  for (const regex of ["(a|b)*a(a|b){30}", nested(50_000, "(", "a", ")"), "((a{999}){999}){999}"]) {
    assert.match(errors(tarn.automata(regex))[0].message, /limit/);
    assert.match(errors(tarn.scan(`%%\n${regex} return X;`, "a"))[0].message, /limit/);
  }
  assert.match(errors(tarn.relate(nested(50_000, "<", "int", ">"), "int"))[0].message, /limit/);
});
