//! The imperative table: one hash table with chained buckets, changed in place.
//!
//! A new entry goes to the front of its chain, where it hides any older one of its name. The undo
//! stack remembers each entry, so that the end of its scope can take it out again.

use super::{Cost, SymbolTable};

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a, V> {
    pub name: &'a str,
    pub value: V,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo<'a> {
    ScopeStart,
    Remove(&'a str),
}

#[derive(Clone, Debug)]
pub struct HashTable<'a, V> {
    /// The front of a chain is the end of its vector.
    buckets: Vec<Vec<Entry<'a, V>>>,
    undo: Vec<Undo<'a>>,
}

impl<'a, V: Copy> HashTable<'a, V> {
    pub fn new(buckets: usize) -> Self {
        HashTable { buckets: vec![Vec::new(); buckets.max(1)], undo: Vec::new() }
    }

    /// Appel's hash: `h = h × 65599 + c` for each character, in 32 bits.
    pub fn bucket_of(&self, name: &str) -> usize {
        let hash = name.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(65599).wrapping_add(byte.into()));
        hash as usize % self.buckets.len()
    }

    /// From the front.
    pub fn chain(&self, bucket: usize) -> impl ExactSizeIterator<Item = &Entry<'a, V>> {
        self.buckets[bucket].iter().rev()
    }

    /// From the bottom.
    pub fn undo_stack(&self) -> &[Undo<'a>] {
        &self.undo
    }
}

impl<'a, V: Copy> SymbolTable<'a, V> for HashTable<'a, V> {
    fn enter(&mut self) {
        self.undo.push(Undo::ScopeStart);
    }

    fn bind(&mut self, name: &'a str, value: V) -> Cost {
        let bucket = self.bucket_of(name);
        self.buckets[bucket].push(Entry { name, value });
        self.undo.push(Undo::Remove(name));
        Cost { allocated: 1, ..Cost::default() }
    }

    fn look_up(&self, name: &str) -> (Option<V>, Cost) {
        let mut cost = Cost::default();
        let found = self.chain(self.bucket_of(name)).inspect(|_| cost.probes += 1).find(|it| it.name == name);
        (found.map(|entry| entry.value), cost)
    }

    fn leave(&mut self) -> Cost {
        let mut cost = Cost::default();
        while let Some(Undo::Remove(name)) = self.undo.pop() {
            let bucket = self.bucket_of(name);
            self.buckets[bucket].pop();
            cost.undone += 1;
        }
        cost
    }
}
