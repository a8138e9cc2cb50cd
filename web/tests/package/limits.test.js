import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { nestings } from "../nestings.js";
import { tarn } from "./tarn.js";

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join("");
const nested = (depth, open, core, close) => open.repeat(depth) + core + close.repeat(depth);
const errors = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");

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
  "a pipeline of 2,000": [`0${" |> incr".repeat(2_000)}`, "2000"],
  "a composition of 1,000": [`(${"incr >> ".repeat(1_000)}id) 0`, "1000"],
  "1,000 tries": [`(let x = 0 in ${"let x = Some (x + 1)? in ".repeat(1_000)}Some x)`, "Some 1000"],
  ...Object.fromEntries(nestings(500).map(({ name, source }) => [`500 nested ${name}`, [source, "1"]])),
};

for (const [name, [source, value]] of Object.entries(LONG)) {
  test(`works: ${name}`, () => {
    assert.deepEqual(errors(tarn.parse(source)), []);
    assert.equal(tarn.run(source).value, value);
    for (const style of ["source", "canonical"]) assert.deepEqual(errors(tarn.format(source, { style })), []);
  });
}

const EXCESS = {
  ...Object.fromEntries(nestings(5_000).map(({ name, source }) => [`nested ${name}`, source])),
  "nested patterns": `let ${nested(50_000, "(", "x", ")")} = 1; x`,
  "a long pattern in nested fors": nested(
    500,
    "for x in [1] do ",
    `match [] with [${"_, ".repeat(500)}y] -> () | _ -> ()`,
    "",
  ),
  "a deep type at the start of a long pipeline": `let a0 = id;${times(1_400, (n) => `let a${n + 1} = fn () -> a${n};`)}
    snd (a1400, 0)${" |> incr".repeat(2_000)}`,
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

/** What each runaway program does once, then on every turn of its loop. */
const RUNAWAYS = {
  "a vector": ["()", "vec_push v n; go (n + 1) xs"],
  "a vector of pairs": ["()", "vec_push v (n, n); go (n + 1) xs"],
  "a map of strings": ["()", "map_set m (show n) [n]; go (n + 1) xs"],
  "a buffer and a list": [
    "()",
    'strbuf_push b "forty bytes, forty bytes, forty bytes..."; go (n + 1) (n :: xs)',
  ],
  "a channel": ["()", "channel_send c [n]; go (n + 1) xs"],
  "a vector, then a list": ["iter_n 17000000 (fn () -> vec_push v 0)", "go (n + 1) (n :: xs)"],
  "a list, then a vector": ["channel_send c (1..4000000)", "vec_push v n; go (n + 1) xs"],
};

const MEASURED_RUN = `import("${import.meta.resolve("./tarn.js")}").then(({ tarn }) => {
  const { parentPort, workerData } = require("node:worker_threads");
  parentPort.postMessage({ ran: tarn.run(workerData), megabytes: tarn.initSync().memory.buffer.byteLength / 2 ** 20 });
})`;

for (const [name, [first, turn]] of Object.entries(RUNAWAYS)) {
  test(`stops within twice the memory limit: ${name}`, async () => {
    // Memory only grows, so each has a thread with an instance of its own, which goes when that ends.
    const source = `let v = vec_new (); let m = map_new (); let b = strbuf_new (); let c = channel_new ();
      let rec go = fn n -> fn xs -> { ${turn} }; { ${first}; go 0 [] }`;
    const [{ ran, megabytes }] = await once(
      new Worker(MEASURED_RUN, { eval: true, workerData: source }),
      "message",
    );
    assert.match(errors(ran)[0].message, /memory limit of 320 MB/);
    assert.ok(megabytes < 640, `${megabytes} MB`);
  });
}

test("names a limit: regexes and types", () => {
  for (const regex of ["(a|b)*a(a|b){30}", nested(50_000, "(", "a", ")"), "((a{999}){999}){999}"]) {
    assert.match(errors(tarn.automata(regex))[0].message, /limit/);
    assert.match(errors(tarn.scan(`%%\n${regex} return X;`, "a"))[0].message, /limit/);
  }
  assert.match(errors(tarn.relate(nested(50_000, "<", "int", ">"), "int"))[0].message, /limit/);
});
