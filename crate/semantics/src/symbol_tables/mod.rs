//! The two classic symbol tables, as in chapter 5 of Appel's *Modern Compiler Implementation*.
//!
//! Both answer the resolver's [`ScopeEvent`](crate::ScopeEvent)s, and count what each answer costs.

mod hash_table;
mod search_tree;

use std::ops::AddAssign;

pub use self::hash_table::{Entry, HashTable, Undo};
pub use self::search_tree::{Environment, SearchTree, TreeNode, TreeNodeId};

pub trait SymbolTable<'a, V> {
    fn enter(&mut self);
    fn bind(&mut self, name: &'a str, value: V) -> Cost;
    fn look_up(&self, name: &str) -> (Option<V>, Cost);
    fn leave(&mut self) -> Cost;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Comparisons of one name with another.
    pub probes: u32,
    pub allocated: u32,
    /// Entries taken out again when their scope ended.
    pub undone: u32,
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Cost) {
        self.probes += other.probes;
        self.allocated += other.allocated;
        self.undone += other.undone;
    }
}
