// Every form that can contain itself, for the tests in Node and in a browser's worker.

// The last line makes the checks of borrows and threads walk every program.
const DECLARATIONS = `type Box = { n: int }; type Chain = { next: Chain }; type Nat = Z | S of Nat;
drop type Lock = { key: int }; trait Sized 'a { size: 'a -> int }; impl Sized int { size = id };
let box = Box { n = 1 }; let lock = Lock { key = 1 };
let _ = region R { let b = &R box in join (spawn (fn () -> ())) };\n`;

/**
 * Each row is a program whose value is 1. What stands between « and » is repeated, around what is between ‹ and ›.
 * @type {Record<string, string>}
 */
const FORMS = {
  parentheses: "«(‹1›)»",
  "left operands": "«(‹1› + 0)»",
  "right operands": "«0 + (‹1›)»",
  "mixed operators": "«0 + 1 * (‹1›)»",
  negations: "abs («- ‹1›»)",
  conjunctions: "if «true && (‹true›)» then 1 else 0",
  disjunctions: "if «(‹true› || false)» then 1 else 0",
  "boolean values": "let b = «(‹true› && true)» in if b then 1 else 0",
  comparisons: "if «(‹true› == true)» then 1 else 0",
  nots: "abs (if «not (‹true›)» then 1 else 1)",
  annotations: "«(‹1› : int)»",
  "last arguments": "«abs (‹1›)»",
  "first arguments": "«min (‹1›) 1»",
  functions: "let f = «fn x -> ‹1›» in 1",
  "functions of two": "let f = «fn (a, b) -> ‹1›» in 1",
  lambdas: "let f = «\\a b -> ‹1›» in 1",
  "applied functions": "«(fn x -> ‹1›) 1»",
  "passed functions": "«try_or (fn () -> ‹1›) 0»",
  sections: "«(* ‹1›) 1»",
  pipes: "«(‹1› |> id)»",
  "back pipes": "«id <| ‹1›»",
  "forward compositions, to the left": "«(‹id› >> id)» 1",
  "forward compositions, to the right": "«(id >> ‹id›)» 1",
  "backward compositions, to the left": "«(‹id› << id)» 1",
  "backward compositions, to the right": "«(id << ‹id›)» 1",
  "let values": "«let x = ‹1› in x»",
  "let bodies": "«(let x = 1 in ‹x›)»",
  "typed lets": "«let x: int = ‹1› in x»",
  "destructuring lets": "«let x as y = ‹1› in y»",
  "recursive values": "«let rec x = ‹1› in x»",
  tries: "option_default («let x = ‹Some 1›? in Some x») 0",
  "typed tries": "option_default («(let x: int = Some 1? in ‹Some x›)») 0",
  "result tries": "match «let x = ‹Ok 1›?! in Ok x» with Ok x -> x | Err _ -> 0",
  conditions: "if «if ‹true› then true else false» then 1 else 0",
  thens: "«if true then ‹1› else 0»",
  elses: "«if false then 0 else (‹1›)»",
  "ifs without else": "{ «if true then ‹()›»; 1 }",
  "if lets": "«if let Some x = Some 1 then ‹x› else 0»",
  scrutinees: "«match ‹1› with x -> x»",
  arms: "«match 1 with | 0 -> 0 | _ -> ‹1›»",
  "first arms": "«(match 1 with | 1 -> ‹1› | _ -> 0)»",
  guards: "if «match 1 with | _ when ‹true› -> true | _ -> false» then 1 else 0",
  "block ends": "«{ (); ‹1› }»",
  "block steps": "«{ ‹1›; 1 }»",
  "for bodies": "{ «for x in [1] do ‹()›»; 1 }",
  "while bodies": "let v = vec_new () in { «while vec_len v == 0 do ‹vec_push v 0›»; vec_len v }",
  "comprehension items": "list_len «[‹1› | x <- [1]]»",
  "comprehension items, two generators": "list_len «[‹1› | x <- [1], y <- [1]]»",
  generators: "list_len «[x | x <- ‹[1]›, true]»",
  ranges: "«list_len (1..‹1›)»",
  lists: "list_len «[‹1›]»",
  heads: "list_len «(‹1› :: [])»",
  tails: "list_max «(1 :: ‹[]›)»",
  tuples: "fst «(1, ‹1›)»",
  "angle tuples": "let t = «<1, ‹1›>» in 1",
  constructors: "let n = «S (‹Z›)» in 1",
  options: "let o = «Some (‹1›)» in 1",
  records: "«Box { n = ‹1› }.n»",
  "updated records": "«{ ‹box› | n = 1 }».n",
  "updated fields": "«{ box | n = ‹1› }.n»",
  withs: "«with l = lock in ‹1›»",
  resources: "(«with l = ‹lock› in l»).key",
  regions: "«region R { ‹1› }»",
  "region loops": "«region R loop s { Done (‹1›) }»",
  borrows: "region R { let b = «&R ‹1›» in 1 }",
  allocations: "region R { let b = «R.alloc(‹1›)» in 1 }",
  "trait objects": "let d = «dyn Sized ‹1›» in 1",
  "tuple patterns": "let f = fn t -> match t with «(_, ‹x›)» -> x in 1",
  "constructor patterns": "match Z with «S (‹x›)» -> 0 | _ -> 1",
  "list patterns": "match [] with «[‹x›]» -> 0 | _ -> 1",
  "record patterns": "let f = fn c -> match c with «Chain { next = ‹_› }» -> 1 in 1",
  "product types": "let f = fn (x: «(int * ‹int›)») -> x in 1",
  "arrow types": "let f = fn (x: «(‹int› -> int)») -> x in 1",
  "applied types": "let f = fn (x: «‹int› list») -> x in 1",
  modules: "«module M { ‹let x = 1;› }» 1",
};

/** @param {number} depth */
export function nestings(depth) {
  return Object.entries(FORMS).map(([name, form]) => {
    const [before, open = "", core, close = "", after] = form.split(/[«‹›»]/);
    const start = DECLARATIONS + before + open.repeat(depth);
    return { name, source: start + core + close.repeat(depth) + after, innermost: start.length };
  });
}
