//! For each state a list, all in one allocation.

use crate::State;

pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub fn new(states: usize, entries: impl Iterator<Item = (State, T)> + Clone) -> Self {
        let mut starts = vec![0; states + 1];
        entries.clone().for_each(|(state, _)| starts[state as usize] += 1);
        for state in 0..states {
            starts[state + 1] += starts[state];
        }
        let mut items = vec![T::default(); starts[states] as usize];
        entries.for_each(|(state, item)| {
            starts[state as usize] -= 1;
            items[starts[state as usize] as usize] = item;
        });
        Self { starts, items }
    }

    pub fn of(&self, state: State) -> &[T] {
        &self.items[self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize]
    }
}
