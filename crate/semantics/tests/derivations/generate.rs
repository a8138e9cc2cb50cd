//! Random types, and random programs that are small enough to be well typed quite often.

use proptest::prelude::*;
use proptest::sample::select;

/// Fills each `$` of a form with a part.
fn filled(forms: &'static [&str], part: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    (select(forms), [part.clone(), part.clone(), part]).prop_map(|(form, parts)| {
        parts.iter().fold(form.to_owned(), |text, part| text.replacen('$', &format!("({part})"), 1))
    })
}

pub fn types() -> impl Strategy<Value = String> {
    const FORMS: &[&str] = &["<$>", "<$, $>", "<$, $, $>", "$ -> $", "$ -> $", "$ list", "$ Channel"];
    let leaves = select(&["int", "bool", "top", "bot"][..]).prop_map(str::to_owned);
    leaves.prop_recursive(3, 12, 3, |part| filled(FORMS, part))
}

pub fn programs() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const FORMS: &[&str] = &[
        "fn x -> $", "fn y -> $", "fn (x, y) -> $", "fn x: <int> -> $", "$ $", "f $", "$ |> $", "$ + $", "$ == $",
        "let x = $ in $", "let f = $ in let y = $ in $", "let rec f = fn x -> $ in $", "let <x, y> = $ in $",
        "<$>", "<$, $>", "[$, $]", "$ :: $", "Some $", "$ : top", "$ : <int>", "{ $; $ }", "(+ $)",
        "if true then $ else $", "if true then $ else if false then $ else $",
        "match $ with Some x -> $ | _ -> $", "match $ with [x, ...y] -> $ | [] -> $", "for x in $ do $",
    ];
    let leaves = select(&["1", "true", "x", "y", "f", "None", "[]", "<1, 2>"][..]).prop_map(str::to_owned);
    let body = leaves.prop_recursive(4, 14, 3, |part| filled(FORMS, part));
    body.prop_map(|body| format!("let f = fn x -> x; fn x -> fn y -> {body}"))
}
