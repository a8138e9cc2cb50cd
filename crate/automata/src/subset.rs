//! The subset construction: a DFA state for each set of states that the NFA can be in.
//!
//! An NFA of n states has 2ⁿ such sets. Usually few can be reached, but `(a|b)*a(a|b){n}` reaches
//! more than 2ⁿ⁺¹, so the construction has limits.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::alphabet::{Alphabet, Class};
use crate::dfa::MISSING;
use crate::limits::{self, Budget, TooLarge};
use crate::nfa::Simulation;
use crate::{Dfa, Nfa, Recorder, State};

pub struct Determinized {
    /// Its states are in order of discovery.
    pub dfa: Dfa,
    /// For each DFA state, the NFA states that it stands for, in order.
    pub subsets: Vec<Box<[State]>>,
}

/// One cell of the table: `to` is the ε-closure of `moved`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: State,
    pub class: Class,
    pub moved: Vec<State>,
    pub to: Option<State>,
}

pub fn subset_construction(nfa: &Nfa, recorder: &mut impl Recorder<Move>) -> Result<Determinized, TooLarge> {
    let alphabet = Alphabet::new(nfa.labels().iter())?;
    let classes_of_label: Vec<_> = nfa.labels().iter().map(|label| alphabet.classes_in(label)).collect();
    let mut moved_on = vec![Vec::new(); alphabet.classes().len()];
    let mut dfa = Dfa::new(alphabet);
    let mut found = Subsets::new(nfa);

    for &start in &nfa.starts {
        dfa.starts.push(found.state_for_closure_of(&[start])?);
    }
    // The states without a row yet are the book's "unmarked" states.
    while let Some(subset) = found.subsets.get_index(dfa.states()) {
        let (from, rule) = (dfa.states() as State, nfa.winner(subset));
        for &(label, target) in subset.iter().flat_map(|&state| found.simulation.moves.of(state)) {
            let classes = &classes_of_label[label as usize];
            found.budget.spend(classes.len())?;
            classes.iter().for_each(|&class| moved_on[class].push(target));
        }
        found.budget.spend(moved_on.len())?;
        for (class, (moved, cell)) in moved_on.iter_mut().zip(dfa.add_row(rule)).enumerate() {
            if !moved.is_empty() {
                *cell = found.state_after(moved)?;
            }
            recorder.record(|| Move {
                from,
                class,
                moved: sorted(moved),
                to: (*cell != MISSING).then_some(*cell),
            });
            moved.clear();
        }
    }
    Ok(Determinized { dfa, subsets: found.subsets.into_iter().collect() })
}

fn sorted(states: &[State]) -> Vec<State> {
    std::collections::BTreeSet::from_iter(states.iter().copied()).into_iter().collect()
}

/// The sets found so far: the book's `Dstates`.
struct Subsets<'a> {
    simulation: Simulation<'a>,
    /// A set's index is its DFA state.
    subsets: IndexSet<Box<[State]>, FxBuildHasher>,
    /// Many moves lead to the same few NFA states, whose closure need only be found once.
    by_move: FxHashMap<Box<[State]>, State>,
    /// The same for moves to a single NFA state, which are the most common.
    by_single_move: Vec<Option<State>>,
    closure: Vec<State>,
    budget: Budget,
}

impl<'a> Subsets<'a> {
    fn new(nfa: &'a Nfa) -> Self {
        // Most DFAs are about the size of their NFA.
        let expected = nfa.states().min(limits::DFA_STATES);
        Self {
            simulation: Simulation::new(nfa),
            subsets: IndexSet::with_capacity_and_hasher(expected, FxBuildHasher),
            by_move: FxHashMap::with_capacity_and_hasher(expected, FxBuildHasher),
            by_single_move: vec![None; nfa.states()],
            closure: Vec::new(),
            budget: Budget::new(),
        }
    }

    fn state_after(&mut self, moved: &[State]) -> Result<State, TooLarge> {
        let known = match *moved {
            [only] => self.by_single_move[only as usize],
            _ => self.by_move.get(moved).copied(),
        };
        if let Some(known) = known {
            return Ok(known);
        }
        let state = self.state_for_closure_of(moved)?;
        match *moved {
            [only] => self.by_single_move[only as usize] = Some(state),
            _ => drop(self.by_move.insert(moved.into(), state)),
        }
        Ok(state)
    }

    fn state_for_closure_of(&mut self, moved: &[State]) -> Result<State, TooLarge> {
        self.simulation.epsilon_closure(moved, &mut self.closure);
        self.budget.spend(self.closure.len())?;
        let (state, _) = self.subsets.insert_full(self.closure[..].into());
        if state < limits::DFA_STATES { Ok(state as State) } else { Err(TooLarge::Dfa) }
    }
}
