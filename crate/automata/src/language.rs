//! Questions about the strings that a DFA accepts. Each search meets the shortest answer first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::alphabet::Alphabet;
use crate::limits::{Budget, TooLarge};
use crate::{CharSet, Dfa, State};

/// A state of a DFA, where `None` is the dead state.
pub type Place<'a> = (&'a Dfa, Option<State>);

/// A shortest string that one of two DFAs accepts and the other does not.
pub fn witness(left: &Dfa, right: &Dfa) -> Result<Option<String>, TooLarge> {
    distinguishing_suffix((left, Some(left.starts[0])), (right, Some(right.starts[0])))
}

/// A shortest string that takes two states to different verdicts, unless they are equivalent.
///
/// This is Hopcroft and Karp's search. It assumes each pair that it meets to be equivalent, and skips
/// pairs that follow from those by transitivity, so it visits as many pairs as there are states.
pub fn distinguishing_suffix(
    (left, left_state): Place,
    (right, right_state): Place,
) -> Result<Option<String>, TooLarge> {
    let alphabet = Alphabet::new(left.alphabet.classes().iter().chain(right.alphabet.classes()))?;
    let symbols: Vec<char> = alphabet.classes().iter().filter_map(CharSet::example).collect();
    let verdict = |dfa: &Dfa, state: Option<State>| dfa.accepts[state? as usize];
    let node = |offset: usize, state: Option<State>| state.map_or(0, |state| 1 + offset + state as usize);

    let mut assumed = UnionFind((0..=left.states() + right.states()).collect());
    let mut search = Search::new((left_state, right_state));
    let mut budget = Budget::new();
    assumed.unite(node(0, left_state), node(left.states(), right_state));
    while let Some((index, (left_state, right_state))) = search.pop() {
        if verdict(left, left_state) != verdict(right, right_state) {
            return Ok(Some(search.string_to(index)));
        }
        budget.spend(symbols.len())?;
        for &symbol in &symbols {
            let step = |dfa: &Dfa, state: Option<State>| dfa.step(state?, symbol);
            let next = (step(left, left_state), step(right, right_state));
            if assumed.unite(node(0, next.0), node(left.states(), next.1)) {
                search.push(index, symbol, next);
            }
        }
    }
    Ok(None)
}

/// Up to `count` accepted strings of at most `longest` characters, shortest first.
/// A wide class is sampled by a few of its members.
pub fn shortest_strings(dfa: &Dfa, count: usize, longest: usize) -> Vec<String> {
    let members = |class: &CharSet| {
        let first = class.example().unwrap_or_default();
        class.chars().skip_while(|&member| member < first).take(3).collect::<Vec<_>>()
    };
    let members: Vec<_> = dfa.alphabet.classes().iter().map(members).collect();
    let distances = dfa.distances_to_accepting();
    // A*, with the exact distance to an accepting state as its estimate.
    let mut frontier = BinaryHeap::from([Reverse((0, Vec::new(), dfa.starts[0]))]);
    let mut found = Vec::new();
    while let Some(Reverse((_, prefix, state))) = frontier.pop().filter(|_| found.len() < count) {
        if dfa.accepts[state as usize].is_some() {
            found.push(String::from_iter(&prefix));
        }
        for (class, next) in dfa.moves(state) {
            let length = distances[next as usize].map(|distance| prefix.len() + 1 + distance as usize);
            if let Some(length) = length.filter(|&length| length <= longest) {
                let extended = |&member| Reverse((length, [&prefix[..], &[member]].concat(), next));
                frontier.extend(members[class].iter().map(extended));
            }
        }
    }
    found
}

/// How each state is first reached from `starts` by a string that is not empty.
pub struct Routes {
    search: Search<State>,
    /// The states in the order of their routes' lengths, each with its visit.
    reached: Vec<(State, usize)>,
}

impl Routes {
    pub fn new(dfa: &Dfa, starts: &[State]) -> Self {
        let symbols: Vec<char> = dfa.alphabet.classes().iter().filter_map(CharSet::example).collect();
        let visits = starts.iter().map(|&place| Visit { place, from: None }).collect();
        let mut search = Search { visits, popped: 0 };
        let (mut seen, mut reached) = (vec![false; dfa.states()], Vec::new());
        while let Some((index, state)) = search.pop() {
            for (class, next) in dfa.moves(state) {
                if !std::mem::replace(&mut seen[next as usize], true) {
                    reached.push((next, search.visits.len()));
                    search.push(index, symbols[class], next);
                }
            }
        }
        Self { search, reached }
    }

    /// Nearest first. A state's position here is its route.
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.reached.iter().map(|&(state, _)| state)
    }

    pub fn string(&self, route: usize) -> String {
        self.search.string_to(self.reached[route].1)
    }
}

/// A queue that remembers how it came to each place.
struct Search<P> {
    visits: Vec<Visit<P>>,
    popped: usize,
}

struct Visit<P> {
    place: P,
    from: Option<(usize, char)>,
}

impl<P: Copy> Search<P> {
    fn new(place: P) -> Self {
        Self { visits: vec![Visit { place, from: None }], popped: 0 }
    }

    fn push(&mut self, from: usize, symbol: char, place: P) {
        self.visits.push(Visit { place, from: Some((from, symbol)) });
    }

    fn pop(&mut self) -> Option<(usize, P)> {
        let visit = self.visits.get(self.popped)?;
        self.popped += 1;
        Some((self.popped - 1, visit.place))
    }

    fn string_to(&self, mut index: usize) -> String {
        let mut string = VecDeque::new();
        while let Some((from, symbol)) = self.visits[index].from {
            string.push_front(symbol);
            index = from;
        }
        string.into_iter().collect()
    }
}

/// Each element's parent. A root is its own.
struct UnionFind(Vec<usize>);

impl UnionFind {
    fn root(&mut self, mut element: usize) -> usize {
        while self.0[element] != element {
            self.0[element] = self.0[self.0[element]];
            element = self.0[element];
        }
        element
    }

    /// Returns whether the two were apart.
    fn unite(&mut self, left: usize, right: usize) -> bool {
        let (left, right) = (self.root(left), self.root(right));
        self.0[left] = right;
        left != right
    }
}
