//! The Dragon Book's figures, and the cases on which such constructions go wrong.

use tarn_automata::language::{distinguishing_suffix, shortest_strings, witness};
use tarn_automata::{Regex, TooLarge, minimize, subset_construction, thompson};

use crate::{machines, minimal};

#[test]
fn sizes_are_the_books() {
    for (regex, sizes) in [
        ("(a|b)*abb", (11, 13, 5, 4)),
        ("(a|b)*", (8, 10, 3, 1)),
        ("(a*|b*)*", (12, 18, 3, 1)),
        ("((ε|a)b*)*", (11, 15, 3, 1)),
        ("(a|b)*abb(a|b)*", (18, 23, 9, 4)),
        ("a*ba*ba*ba*", (16, 23, 8, 4)),
        ("aa*|bb*", (12, 16, 5, 3)),
    ] {
        let (nfa, dfa, minimal) = machines(regex);
        assert_eq!((nfa.states(), nfa.edges().len(), dfa.states(), minimal.states()), sizes, "{regex}");
    }
}

fn edges(regex: &str) -> String {
    let nfa = machines(regex).0;
    let mut edges = nfa.edges().to_vec();
    edges.sort_by_key(|edge| (edge.from, edge.to));
    let label = |edge| nfa.label(edge).map_or("ε".into(), |set| set.label());
    edges.iter().map(|edge| format!("{}{}{}", edge.from, label(edge), edge.to)).collect::<Vec<_>>().join(" ")
}

#[test]
fn states_are_numbered_left_to_right() {
    assert_eq!(edges("(a|b)*abb"), "0ε1 0ε7 1ε2 1ε4 2a3 3ε6 4b5 5ε6 6ε1 6ε7 7a8 8b9 9b10");
    assert_eq!(edges("a|b|c"), edges("(a|b)|c"));
}

#[test]
fn every_step_for_abb_is_the_books() {
    let (mut moves, mut rounds) = (Vec::new(), Vec::new());
    let subsets = subset_construction(&machines("(a|b)*abb").0, &mut moves).unwrap();
    let sets: Vec<&[u32]> = subsets.subsets.iter().map(|subset| &subset[..]).collect();
    let expected: [&[u32]; 5] = [
        &[0, 1, 2, 4, 7],
        &[1, 2, 3, 4, 6, 7, 8],
        &[1, 2, 4, 5, 6, 7],
        &[1, 2, 4, 5, 6, 7, 9],
        &[1, 2, 4, 5, 6, 7, 10],
    ];
    assert_eq!(sets, expected);
    assert_eq!(moves.iter().filter_map(|step| step.to).collect::<Vec<_>>(), [1, 2, 1, 3, 1, 2, 1, 4, 1, 2]);
    assert_eq!(moves[0].moved, [3, 8]);

    let minimal = minimize(&subsets.dfa, &mut rounds).dfa;
    let rounds: Vec<_> = rounds.iter().map(|round| format!("{:?}", round.blocks)).collect();
    assert_eq!(rounds, ["[[0, 1, 2, 3], [4]]", "[[0, 1, 2], [3], [4]]", "[[0, 2], [1], [3], [4]]"]);
    assert_eq!(minimal.path("aababb").collect::<Vec<_>>(), [0, 1, 1, 2, 1, 2, 3]);
}

#[test]
fn a_missing_move_tells_states_apart() {
    let dfa = minimal("x?y?z?");
    assert_eq!((dfa.states(), dfa.matches("xz"), dfa.matches("zx")), (4, true, false));
}

#[test]
fn states_that_never_accept_are_dropped() {
    let dfa = minimal("pq∅|pr");
    assert_eq!((dfa.states(), dfa.path("pq").count()), (3, 2));
    assert_eq!(minimal("a*∅").path("a").collect::<Vec<_>>(), [0]);
}

#[test]
fn a_closure_takes_many_hops() {
    let dfa = minimal("a?b?c?d");
    assert_eq!((dfa.states(), dfa.matches("d")), (5, true));
}

#[test]
fn a_character_beyond_the_basic_plane_is_one_symbol() {
    let dfa = minimal("[😀-😏]");
    assert_eq!((dfa.states(), dfa.matches("😃")), (2, true));
}

#[test]
fn excess_is_refused() {
    let refusal =
        |regex| subset_construction(&thompson(&Regex::parse(regex).value.unwrap(), &mut ()), &mut ()).err();
    assert_eq!(refusal("(a|b)*a(a|b){30}"), Some(TooLarge::Dfa));
}

#[test]
fn a_long_chain_is_minimised() {
    assert_eq!(minimal("a{40000}").states(), 40_001);
    assert_eq!(minimal("a{0,40000}").states(), 40_001);
}

#[test]
fn witnesses_are_shortest() {
    let differ = |left, right| witness(&minimal(left), &minimal(right)).unwrap();
    assert_eq!(differ("(ab)*a", "a(ba)*"), None);
    assert_eq!(differ("a+", "a*").as_deref(), Some(""));
    assert_eq!(differ("(a|b)*", "a*b*").as_deref(), Some("ba"));
    assert_eq!(differ("(a{7}|a{11})*|a{0,58}", "a*"), Some("a".repeat(59)));

    let dfa = machines("(a|b)*abb").1;
    let suffix = |left, right| distinguishing_suffix((&dfa, Some(left)), (&dfa, Some(right))).unwrap();
    assert_eq!((suffix(0, 1).as_deref(), suffix(0, 2)), (Some("bb"), None));
}

#[test]
fn the_shortest_strings_come_first() {
    assert_eq!(shortest_strings(&minimal("(a|b)*abb"), 4, 200), ["abb", "aabb", "babb", "aaabb"]);
    assert_eq!(shortest_strings(&minimal("a?"), 4, 200), ["", "a"]);
    assert_eq!(shortest_strings(&minimal("∅"), 4, 200), [""; 0]);
    assert_eq!(shortest_strings(&minimal("(a|b){200}"), 1, 200), ["a".repeat(200)]);
}
