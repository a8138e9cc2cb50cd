//! A hash map that remembers the order in which keys came, and deletes in constant time.
//!
//! Hashing and comparing keys needs the heap, so the caller does both.

use hashbrown::HashTable;

use super::Segmented;
use crate::value::{Kind, Tag, Value};

#[derive(Clone, Debug, Default)]
pub struct Map {
    /// Oldest first. A deleted entry leaves a gap until there are more gaps than entries.
    pub(super) entries: Segmented<Entry>,
    places: HashTable<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    hash: u64,
    pub(super) key_and_value: [Value; 2],
}

/// No program can make this key. An `Option` would make each entry a third larger.
const GAP: [Value; 2] = [Tag::new(Kind::Undefined, 1).alone(), Value::UNIT];

impl Map {
    pub const WORDS_PER_ENTRY: usize = 5;

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The first key and value at or after a place, and its own place.
    pub fn entry_from(&self, place: u32) -> Option<(u32, [Value; 2])> {
        let entry = |place: u32| Some((place, self.entries.get(place as usize)?.key_and_value));
        (place..).map_while(entry).find(|entry| entry.1 != GAP)
    }

    pub fn iter(&self) -> impl Iterator<Item = [Value; 2]> {
        self.entries.iter().map(|entry| entry.key_and_value).filter(|&pair| pair != GAP)
    }

    /// The place of a key, and its value.
    pub fn find(&self, hash: u64, mut is_key: impl FnMut(Value) -> bool) -> Option<(u32, Value)> {
        self.places.iter_hash(hash).find_map(|&place| {
            let entry = self.entries[place as usize];
            let [key, value] = entry.key_and_value;
            (entry.hash == hash && is_key(key)).then_some((place, value))
        })
    }

    pub fn replace(&mut self, place: u32, value: Value) {
        self.entries[place as usize].key_and_value[1] = value;
    }

    /// The key must be new.
    pub fn insert(&mut self, hash: u64, key: Value, value: Value) {
        let place = self.entries.len() as u32;
        self.entries.push(Entry { hash, key_and_value: [key, value] });
        let entries = &self.entries;
        self.places.insert_unique(hash, place, |&place| entries[place as usize].hash);
    }

    pub fn remove(&mut self, hash: u64, place: u32) {
        self.entries[place as usize].key_and_value = GAP;
        if let Ok(found) = self.places.find_entry(hash, |&other| other == place) {
            found.remove();
        }
        if self.entries.len() > 2 * self.len() + 8 {
            let Map { entries, .. } = std::mem::take(self);
            for Entry { hash, key_and_value: [key, value] } in
                entries.iter().filter(|entry| entry.key_and_value != GAP)
            {
                self.insert(hash, key, value);
            }
        }
    }
}
