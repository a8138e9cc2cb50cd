//! Cheney's copying collector.
//!
//! It copies what the roots refer to, then walks the copies and copies what they refer to, until the
//! walk catches up. Garbage is never touched, so it costs nothing, and cycles need no care. The price
//! is room for a second copy of what is alive.

use std::mem;

use super::{Container, FORWARDED, Heap, RAW, WORD, header, length};
use crate::fault::Outcome;
use crate::value::{Kind, Value};

/// Words to allocate between collections, at the least. Both halves then fit in a processor's cache.
pub(super) const MIN_HEADROOM: usize = 1 << 16;
const MAX_HEADROOM: usize = 1 << 24;

pub struct Collector<'a> {
    from: Vec<u64>,
    from_containers: Vec<Container>,
    to: &'a mut Heap,
    root_count: usize,
}

impl Heap {
    pub fn is_due(&self) -> bool {
        self.words.len() + self.outside >= self.collect_at
    }

    /// `roots` must pass every value that will be used again to [`Collector::keep`].
    pub fn collect(&mut self, roots: impl FnOnce(&mut Collector)) -> Outcome<()> {
        let from = mem::replace(&mut self.words, mem::take(&mut self.spare));
        self.words.extend_from_slice(&from[..self.static_end]);
        self.outside = 0;
        let from_containers = mem::take(&mut self.containers);
        let mut collector = Collector { from, from_containers, to: self, root_count: 0 };
        roots(&mut collector);
        collector.scan();
        let Collector { mut from, root_count, .. } = collector;

        // Room in proportion to the work just done keeps the cost per allocation constant.
        let live = self.words.len() + self.outside;
        let headroom = (2 * (live + root_count)).clamp(MIN_HEADROOM, MAX_HEADROOM);
        self.collect_at = live + headroom;
        from.clear();
        from.shrink_to(2 * self.collect_at);
        self.spare = from;
        self.check_size(live * WORD)
    }
}

impl Collector<'_> {
    pub fn keep(&mut self, roots: &mut [Value]) {
        self.root_count += roots.len();
        for root in roots {
            *root = self.forward(*root);
        }
    }

    #[inline]
    fn forward(&mut self, value: Value) -> Value {
        if value.is(Kind::Container) {
            return self.forward_container(value);
        }
        let address = value.address();
        if value.is_int() || address < self.to.static_end {
            return value;
        }
        let old = self.from[address];
        if old & FORWARDED != 0 {
            return value.tag().at(length(old));
        }
        let new = self.to.words.len();
        match self.from[address..=address + size(old)] {
            // Lists are most of most heaps, and a copy of known length is much quicker.
            [header, a, b] => self.to.words.extend_from_slice(&[header, a, b]),
            ref object => self.to.words.extend_from_slice(object),
        }
        self.from[address] = header(new) | FORWARDED;
        value.tag().at(new)
    }

    fn forward_container(&mut self, value: Value) -> Value {
        let old = &mut self.from_containers[value.address()];
        if let Container::Forwarded(new) = *old {
            return value.tag().at(new);
        }
        let new = self.to.containers.len();
        self.to.outside += old.size_in_words();
        self.to.containers.push(mem::replace(old, Container::Forwarded(new)));
        value.tag().at(new)
    }

    fn scan(&mut self) {
        let (mut address, mut container) = (self.to.static_end, 0);
        loop {
            while let Some(&header) = self.to.words.get(address) {
                let end = address + 1 + size(header);
                if header & RAW == 0 {
                    for part in address + 1..end {
                        self.to.words[part] = self.forward(Value(self.to.words[part])).0;
                    }
                }
                address = end;
            }
            let Some(place) = self.to.containers.get_mut(container) else { break };
            let mut contents = mem::replace(place, Container::Forwarded(container));
            let forward = |value: &mut Value| *value = self.forward(*value);
            match &mut contents {
                Container::Vector(items) => items.iter_mut().for_each(forward),
                Container::Map(map) => map.keys_and_values_mut().for_each(forward),
                Container::Channel { messages, .. } => messages.iter_mut().for_each(forward),
                _ => {}
            }
            self.to.containers[container] = contents;
            container += 1;
        }
    }
}

/// The words that follow a header.
fn size(header: u64) -> usize {
    if header & RAW == 0 { length(header) } else { length(header).div_ceil(WORD) }
}
