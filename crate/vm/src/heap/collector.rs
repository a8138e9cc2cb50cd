//! A generational mark-compact collector.
//!
//! It marks every word that the roots can reach, then slides those words down over the garbage. An
//! object's new address is the number of marks below it, so moving it leaves no forwarding pointer. That
//! takes two passes over what is alive where a copying collector takes one, but needs no second heap.
//!
//! Sliding keeps objects in order of age, and an immutable object can point only to older ones. So a
//! *minor* collection takes all that survived the last one to be alive, and follows only the roots and
//! what has changed in containers. A *full* one comes when the survivors have doubled, or pass the limit.

use super::{Heap, RAW, WORD, length};
use crate::fault::{Fault, Limit, Outcome};
use crate::value::{Kind, Value};

/// Words to allocate between collections, at the least. A small heap then fits in a processor's cache.
pub(super) const MIN_HEADROOM: usize = 1 << 16;

/// The oldest words and containers, by their numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Generation {
    pub words: usize,
    containers: usize,
    /// In words, with the containers and stacks.
    size: usize,
}

impl Heap {
    pub fn is_due(&self) -> bool {
        self.size() >= self.collect_at
    }

    pub fn make_next_collection_full(&mut self) {
        self.full_at = 0;
    }

    /// `roots` must visit every value that will be used again, and `stacks` is the words that threads take.
    pub fn collect(
        &mut self,
        stacks: usize,
        roots: &mut impl FnMut(&mut dyn FnMut(&mut [Value])),
    ) -> Outcome<()> {
        // A minor collection would not see a young part of an old block.
        let is_full = self.old.size >= self.full_at || self.oldest_changed < self.old.words;
        self.oldest_changed = usize::MAX;
        if is_full {
            self.old = Generation { words: self.static_end, ..Generation::default() };
        }
        let (mut marker, mut visits, mut outside) = (Marker::new(self), 0, stacks);
        roots(&mut |values| {
            visits += values.len();
            values.iter().for_each(|&value| marker.trace(&self.words, value));
        });
        let mut old_containers = 0..self.old.containers;
        while let Some(place) = marker.pending_containers.pop().or_else(|| old_containers.next()) {
            outside += self.containers[place].size();
            visits += 1;
            self.containers[place].visit(is_full, |value| {
                visits += 1;
                marker.trace(&self.words, *value);
            });
        }

        let mut live = marker.live;
        let (words, containers) = (live.words.tally(), live.containers.tally());
        let size = words + outside;
        if size * WORD > self.limit {
            if is_full {
                return Fault::Limit(Limit::Memory(self.limit)).into();
            }
            drop(live);
            self.make_next_collection_full();
            return self.collect(stacks, roots);
        }
        roots(&mut |values| values.iter_mut().for_each(|value| *value = live.forward(*value)));
        self.compact(&live, is_full);
        (self.old, self.outside) = (Generation { words, containers, size }, outside);
        self.plan_next_collection(is_full, visits);
        Ok(())
    }

    /// `visits` counts the roots and the parts of containers that the last one looked at.
    fn plan_next_collection(&mut self, was_full: bool, visits: usize) {
        let (Generation { words, size, .. }, ceiling) = (self.old, self.ceiling());
        if was_full {
            self.full_at = 2 * size;
        }

        // Containers can use what the heap does not need. After a minor collection, they may be garbage.
        let quarters_outside = self.outside - self.outside % (ceiling / 4);
        self.ceded = if was_full { quarters_outside } else { quarters_outside.min(self.ceded) };
        self.words.shrink_to(if words < ceiling / 32 { ceiling / 4 } else { ceiling - self.ceded });

        // Room in proportion to the work of a collection keeps the cost per allocation constant. But garbage alone
        // should not take the heap to its largest capacity.
        let most = (4 * words).clamp(ceiling / 6, ceiling / 3);
        let headroom = (4 * (words + visits)).min(most).max(MIN_HEADROOM);
        // A collection waits for the end of a turn, so it falls due short of the ceiling.
        self.collect_at = (size + headroom).min(ceiling / 40 * 39);
        // Near the limit there is no such room, and what allocation does not pay for counts as steps.
        self.charge(visits.saturating_sub(self.collect_at - size));
    }

    fn compact(&mut self, live: &Live, is_full: bool) {
        let (words, mut from, mut to) = (&mut self.words[..], self.old.words, self.old.words);
        while let Some(start) = live.words.first_from(from) {
            let header = words[start];
            let size = size(header);
            words[to] = header;
            if header & RAW == 0 {
                (1..size).for_each(|part| words[to + part] = live.forward(Value(words[start + part])).0);
            } else if to < start {
                (1..size).for_each(|part| words[to + part] = words[start + part]);
            }
            (from, to) = (start + size, to + size);
        }
        self.words.truncate(to);

        let mut places = 0..;
        self.containers.retain(|_| places.next().is_some_and(|place| live.containers.contains(place)));
        for container in &mut self.containers {
            container.visit(is_full, |value| *value = live.forward(*value));
            container.settle();
        }
    }
}

/// An object's words, with its header.
fn size(header: u64) -> usize {
    1 + if header & RAW == 0 { length(header) } else { length(header).div_ceil(WORD) }
}

/// A depth-first search, with stacks of its own since lists are deep.
struct Marker {
    live: Live,
    /// Marked, but what they hold may not be.
    pending_blocks: Vec<u32>,
    pending_containers: Vec<usize>,
}

impl Marker {
    fn new(heap: &Heap) -> Marker {
        let mut live =
            Live { words: Marks::new(heap.words.len()), containers: Marks::new(heap.containers.len()) };
        live.words.insert(0, heap.old.words);
        live.containers.insert(0, heap.old.containers);
        Marker { live, pending_blocks: Vec::new(), pending_containers: Vec::new() }
    }

    /// Marks all that can be reached without going through a container.
    #[inline(always)]
    fn trace(&mut self, words: &[u64], root: Value) {
        self.mark(words, root);
        while let Some(address) = self.pending_blocks.pop() {
            let block = &words[address as usize..];
            // Last part first, so that a list's head is done with before its tail is begun.
            block[1..1 + length(block[0])].iter().rev().for_each(|&part| self.mark(words, Value(part)));
        }
    }

    #[inline(always)]
    fn mark(&mut self, words: &[u64], value: Value) {
        let address = value.address();
        if value.is(Kind::Container) {
            if !self.live.containers.contains(address) {
                self.live.containers.insert(address, 1);
                self.pending_containers.push(address);
            }
        } else if !value.is_int() && !self.live.words.contains(address) {
            self.live.words.insert(address, size(words[address]));
            if words[address] & RAW == 0 {
                self.pending_blocks.push(address as u32);
            }
        }
    }
}

struct Live {
    words: Marks,
    containers: Marks,
}

impl Live {
    /// What the value will be once the garbage is gone.
    #[inline(always)]
    fn forward(&self, value: Value) -> Value {
        if value.is_int() {
            return value;
        }
        let marks = if value.is(Kind::Container) { &self.containers } else { &self.words };
        value.tag().at(marks.count_below(value.address()))
    }
}

/// A set of places, in groups of 64: a bit for each place, and the number of marks in earlier groups.
struct Marks(Vec<(u64, usize)>);

impl Marks {
    fn new(places: usize) -> Marks {
        Marks(vec![(0, 0); places / 64 + 1])
    }

    fn contains(&self, place: usize) -> bool {
        self.0[place / 64].0 >> (place % 64) & 1 != 0
    }

    #[inline(always)]
    fn insert(&mut self, mut place: usize, mut count: usize) {
        while place % 64 + count >= 64 {
            self.0[place / 64].0 |= u64::MAX << (place % 64);
            (place, count) = (place + 64 - place % 64, place % 64 + count - 64);
        }
        self.0[place / 64].0 |= ((1 << count) - 1) << (place % 64);
    }

    #[inline(always)]
    fn first_from(&self, mut place: usize) -> Option<usize> {
        loop {
            match self.0.get(place / 64)?.0 >> (place % 64) {
                0 => place += 64 - place % 64,
                bits => return Some(place + bits.trailing_zeros() as usize),
            }
        }
    }

    /// Counts the marks. `count_below` works only after this.
    fn tally(&mut self) -> usize {
        self.0.iter_mut().fold(0, |count, (bits, earlier)| {
            *earlier = count;
            count + bits.count_ones() as usize
        })
    }

    fn count_below(&self, place: usize) -> usize {
        let (bits, earlier) = self.0[place / 64];
        earlier + (bits & !(u64::MAX << (place % 64))).count_ones() as usize
    }
}
