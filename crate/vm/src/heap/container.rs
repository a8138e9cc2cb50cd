//! The values that change. Each is a Rust collection, in a table beside the heap's words.

use std::collections::VecDeque;

use super::{Heap, Map, WORD};
use crate::fault::{Failure, Fault, Limit, Outcome};
use crate::value::{Kind, Tag, Value};

#[derive(Clone, Debug)]
pub enum Container {
    Vector(Vec<Value>),
    Map(Box<Map>),
    StrBuf(Vec<u8>),
    ByteBuf(Vec<u8>),
    Channel { messages: VecDeque<Value>, is_closed: bool },
    Thread(ThreadState),
    File { path: Box<str>, position: usize, is_open: bool },
}

#[derive(Clone, Debug)]
pub enum ThreadState {
    Running,
    Finished,
    Failed(Box<Failure>),
}

impl Container {
    /// In words. The figures are fixed, not `size_of`, so that every platform collects at the same steps.
    pub fn size(&self) -> usize {
        8 + match self {
            Container::Vector(items) => items.len(),
            Container::Map(map) => Map::WORDS_PER_ENTRY * (map.len() + 4),
            Container::StrBuf(bytes) | Container::ByteBuf(bytes) => bytes.len() / WORD,
            Container::Channel { messages, .. } => messages.len(),
            Container::Thread(ThreadState::Failed(failure)) => {
                failure.message.capacity() / WORD + 8 * (failure.trace.len() + 2)
            }
            Container::Thread(_) => 0,
            Container::File { path, .. } => path.len() / WORD,
        }
    }

    #[inline]
    pub(super) fn for_each_value(&mut self, visit: impl FnMut(&mut Value)) {
        match self {
            Container::Vector(items) => items.iter_mut().for_each(visit),
            Container::Map(map) => map.keys_and_values_mut().for_each(visit),
            Container::Channel { messages, .. } => messages.iter_mut().for_each(visit),
            _ => {}
        }
    }
}

impl Heap {
    pub fn new_container(&mut self, container: Container) -> Value {
        self.count_outside(container.size());
        self.charge(container.size());
        self.containers.push(container);
        Tag::from(Kind::Container).at(self.containers.len() - 1)
    }

    #[inline]
    pub fn container(&self, value: Value) -> Option<&Container> {
        self.containers.get(value.address()).filter(|_| value.is(Kind::Container))
    }

    #[inline]
    pub fn container_mut(&mut self, value: Value) -> Option<&mut Container> {
        self.containers.get_mut(value.address()).filter(|_| value.is(Kind::Container))
    }

    /// Accounts for bytes that a container is about to take. A full one doubles, if there is room for that.
    #[inline]
    pub fn grow(&mut self, container: Value, bytes: usize) -> Outcome<()> {
        let (size, capacity) = match self.container(container) {
            Some(Container::Vector(items)) => (items.len() * WORD, items.capacity() * WORD),
            Some(Container::Channel { messages, .. }) => (messages.len() * WORD, messages.capacity() * WORD),
            Some(Container::StrBuf(held) | Container::ByteBuf(held)) => (held.len(), held.capacity()),
            _ => (0, 0),
        };
        if size + bytes > capacity {
            if 2 * capacity > self.limit {
                return Fault::Limit(Limit::Memory(self.limit)).into();
            }
            self.check_room(capacity.max(bytes))?;
        }
        self.count_outside(bytes.div_ceil(WORD));
        self.charge(bytes / WORD);
        Ok(())
    }
}
