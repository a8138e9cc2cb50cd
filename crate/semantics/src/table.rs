//! Side tables: a fact for each node of an arena.

use std::marker::PhantomData;

use la_arena::{Arena, Idx};

#[derive(Clone, Debug)]
pub(crate) struct Table<Node, Fact>(Vec<Fact>, PhantomData<fn(Node)>);

impl<Node, Fact: Copy + Default> Table<Node, Fact> {
    /// Gives each new node of `arena` the default fact.
    pub fn cover(&mut self, arena: &Arena<Node>) {
        self.0.resize(arena.len(), Fact::default());
    }

    pub fn get(&self, id: Idx<Node>) -> Fact {
        self.0[id.into_raw().into_u32() as usize]
    }

    pub fn set(&mut self, id: Idx<Node>, fact: Fact) {
        self.0[id.into_raw().into_u32() as usize] = fact;
    }
}

impl<Node, Fact> Default for Table<Node, Fact> {
    fn default() -> Self {
        Table(Vec::new(), PhantomData)
    }
}
