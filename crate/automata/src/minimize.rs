//! Minimisation by partition refinement, in Moore's rounds.
//!
//! States start in one block per accepted rule, and one for the rest. In each round every block
//! splits by the blocks that its states move to, so after round k two states are together when no
//! string of up to k characters tells them apart.
//!
//! A chain of n states takes n rounds, so looking at every state in each would cost n². Hopcroft's
//! idea avoids that without changing any round: the largest piece of a split keeps the block's
//! number, and only states with a move to a renumbered state are looked at again.

use std::cmp::Ordering;
use std::ops::Range;

use crate::dfa::MISSING;
use crate::{Dfa, Recorder, State};

pub struct Minimized {
    /// Its states are numbered breadth first.
    pub dfa: Dfa,
    /// For each state of the given DFA, the state that it became. One that can never accept is dropped.
    pub merged_into: Vec<Option<State>>,
}

/// The partition after a round, in order. States that can never accept are in no block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub blocks: Vec<Vec<State>>,
}

pub fn minimize(dfa: &Dfa, recorder: &mut impl Recorder<Round>) -> Minimized {
    let predecessors = dfa.predecessors();
    let distances = dfa.distances_along(&predecessors);
    let mut suspects: Vec<State> =
        (0..dfa.states() as State).filter(|&state| distances[state as usize].is_some()).collect();
    let mut partition = Partition::new(dfa, suspects.clone());
    recorder.record(|| partition.round());
    loop {
        let renumbered = partition.refine(dfa, &suspects);
        if renumbered.is_empty() {
            return merge(dfa, &partition);
        }
        recorder.record(|| partition.round());
        suspects.clear();
        suspects.extend(renumbered.iter().flat_map(|&state| predecessors.of(state)));
    }
}

type Block = u32;

struct Partition {
    /// The states of one block are next to each other.
    states: Vec<State>,
    /// By block: where its states are.
    extents: Vec<Range<usize>>,
    /// By block: how many suspects have been gathered at its front.
    gathered: Vec<usize>,
    /// By state: its index in `states`.
    places: Vec<usize>,
    /// By state, with [`MISSING`] for one that can never accept: a move to it is as good as none.
    blocks: Vec<Block>,
}

impl Partition {
    fn new(dfa: &Dfa, mut states: Vec<State>) -> Self {
        let rule = |&state: &State| dfa.accepts[state as usize];
        states.sort_by_key(rule);
        let extents: Vec<_> = runs(&states, 0, |left, right| rule(left) == rule(right)).collect();
        let (places, blocks) = (vec![0; dfa.states()], vec![MISSING; dfa.states()]);
        let mut partition = Self { states, extents: Vec::new(), gathered: Vec::new(), places, blocks };
        partition.note_places(0..partition.states.len());
        extents.into_iter().for_each(|extent| partition.add_block(extent));
        partition
    }

    /// One round. Returns the states that are now in new blocks.
    fn refine(&mut self, dfa: &Dfa, suspects: &[State]) -> Vec<State> {
        let mut leaving = Vec::new();
        for block in self.gather(suspects) {
            let extent = self.extents[block].clone();
            let front = extent.start..extent.start + std::mem::take(&mut self.gathered[block]);
            let by_moves = |left: &State, right: &State| compare_moves(dfa, &self.blocks, *left, *right);
            self.states[front.clone()].sort_unstable_by(by_moves);
            let first_piece = leaving.len();
            leaving.extend(runs(&self.states[front.clone()], front.start, |left, right| {
                by_moves(left, right).is_eq()
            }));
            // The others still agree with each other, and differ from each suspect.
            if front.end < extent.end {
                leaving.push(front.end..extent.end);
            }
            self.note_places(front);
            let largest = (first_piece..leaving.len()).max_by_key(|&piece| leaving[piece].len());
            self.extents[block] = leaving.swap_remove(largest.unwrap_or(first_piece));
        }
        // Only now, so that every block was split by the same partition.
        let renumbered = leaving.iter().flat_map(|extent| &self.states[extent.clone()]).copied().collect();
        leaving.into_iter().for_each(|extent| self.add_block(extent));
        renumbered
    }

    /// Moves each suspect to the front of its block, and returns the blocks that may split.
    fn gather(&mut self, suspects: &[State]) -> Vec<usize> {
        let mut touched = Vec::new();
        for &state in suspects {
            let (block, place) = (self.blocks[state as usize] as usize, self.places[state as usize]);
            let boundary = self.extents[block].start + self.gathered[block];
            if place >= boundary && self.extents[block].len() > 1 {
                if self.gathered[block] == 0 {
                    touched.push(block);
                }
                self.gathered[block] += 1;
                self.states.swap(place, boundary);
                self.places[self.states[place] as usize] = place;
                self.places[state as usize] = boundary;
            }
        }
        touched
    }

    fn note_places(&mut self, extent: Range<usize>) {
        extent.for_each(|place| self.places[self.states[place] as usize] = place);
    }

    fn add_block(&mut self, extent: Range<usize>) {
        for &state in &self.states[extent.clone()] {
            self.blocks[state as usize] = self.extents.len() as Block;
        }
        self.extents.push(extent);
        self.gathered.push(0);
    }

    fn round(&self) -> Round {
        let mut blocks: Vec<_> =
            self.extents.iter().map(|extent| self.states[extent.clone()].to_vec()).collect();
        blocks.iter_mut().for_each(|block| block.sort_unstable());
        blocks.sort_unstable();
        Round { blocks }
    }
}

fn block_of(blocks: &[Block], target: State) -> Block {
    blocks.get(target as usize).copied().unwrap_or(MISSING)
}

fn compare_moves(dfa: &Dfa, blocks: &[Block], left: State, right: State) -> Ordering {
    let differing = dfa.row(left).iter().zip(dfa.row(right)).filter(|(left, right)| left != right);
    let mut by_column = differing.map(|(&left, &right)| block_of(blocks, left).cmp(&block_of(blocks, right)));
    by_column.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// The extents of the runs of like states, counted from `start`.
fn runs(
    states: &[State],
    mut start: usize,
    alike: impl FnMut(&State, &State) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let extent = move |run: &[State]| {
        start += run.len();
        start - run.len()..start
    };
    states.chunk_by(alike).map(extent)
}

/// Makes one state of each block. Any member can speak for its block, since all of them move alike.
fn merge(dfa: &Dfa, partition: &Partition) -> Minimized {
    // A start state that can never accept has no block, yet a machine must start somewhere.
    let spare = partition.extents.len();
    let slot = |state: State| (partition.blocks[state as usize] as usize).min(spare);
    let mut numbers: Vec<Option<State>> = vec![None; spare + 1];
    let mut speakers = Vec::new();
    let mut number = |state: State, speakers: &mut Vec<State>| {
        *numbers[slot(state)].get_or_insert_with(|| {
            speakers.push(state);
            speakers.len() as State - 1
        })
    };

    let mut minimal = Dfa::new(dfa.alphabet.clone());
    minimal.starts = dfa.starts.iter().map(|&start| number(start, &mut speakers)).collect();
    while let Some(&speaker) = speakers.get(minimal.states()) {
        for (cell, &target) in minimal.add_row(dfa.accepts[speaker as usize]).iter_mut().zip(dfa.row(speaker))
        {
            if block_of(&partition.blocks, target) != MISSING {
                *cell = number(target, &mut speakers);
            }
        }
    }
    let survives = |state: State| slot(state) != spare || dfa.starts.contains(&state);
    let merged_into =
        (0..dfa.states() as State).map(|state| numbers[slot(state)].filter(|_| survives(state))).collect();
    Minimized { dfa: minimal, merged_into }
}
