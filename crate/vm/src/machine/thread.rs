//! A thread: a stack of slots, and a frame for each call in progress. Both are vectors on the heap,
//! so recursion in Mere is never recursion in Rust.

use crate::heap::{Collector, Container, Heap, ThreadState};
use crate::ir::{Address, Module, Slot};
use crate::value::Value;

pub const WINDOW: usize = Slot::MAX as usize + 1;
pub type Window = [Value; WINDOW];

/// A frame sees as many slots as a slot number can name, so using one needs no bounds check.
#[inline(always)]
pub fn window(stack: &mut [Value], base: u32) -> Option<&mut Window> {
    stack.get_mut(base as usize..)?.first_chunk_mut()
}

/// The stack grows by this many slots more than it must.
const SPARE: usize = 256;
/// A waiting thread with fewer slots than this gives up its window, which is far larger.
const SHALLOW: usize = WINDOW / 16;

pub struct Thread {
    pub stack: Vec<Value>,
    pub frames: Vec<Frame>,
    /// The instruction that runs next.
    pub next: Address,
    /// Where the running function's slots start.
    pub base: u32,
    /// What `spawn` gave for it. The main thread has none.
    pub handle: Option<Value>,
    /// 0 for the main thread, then in order of birth.
    pub number: usize,
    pub wait: Option<Wait>,
}

/// A call in progress, from the caller's side.
#[derive(Clone, Copy)]
pub struct Frame {
    pub resume: Address,
    pub base: u32,
    pub to: Slot,
}

#[derive(Clone, Copy, Debug)]
pub struct Wait {
    /// A channel or a thread. Anything else never becomes ready.
    pub on: Value,
    pub deadline: Option<u64>,
}

impl Wait {
    pub fn is_over(&self, heap: &Heap) -> bool {
        match heap.container(self.on) {
            Some(Container::Channel { messages, is_closed }) => *is_closed || !messages.is_empty(),
            Some(Container::Thread(state)) => !matches!(state, ThreadState::Running),
            _ => false,
        }
    }
}

impl Thread {
    pub fn new(entry: Address, stack: Vec<Value>, handle: Option<Value>, number: usize) -> Self {
        Thread { stack, frames: Vec::new(), next: entry, base: 0, handle, number, wait: None }
    }

    /// Each function's place in the code and the start of its slots, innermost first. A caller's place
    /// is its call.
    pub fn places(&self) -> impl Iterator<Item = (Address, usize)> {
        let callers = self.frames.iter().rev().map(|frame| (frame.resume - 1, frame.base as usize));
        [(self.next, self.base as usize)].into_iter().chain(callers)
    }

    /// Makes sure that a frame fits at this slot of the running function's, and says whether it had to.
    pub fn make_room(&mut self, base: Slot) -> bool {
        let needed = self.base as usize + usize::from(base) + WINDOW;
        let was_full = self.stack.len() < needed || self.frames.len() == self.frames.capacity();
        if was_full {
            self.stack.resize(self.stack.len().max(needed + SPARE), Value::default());
            self.frames.reserve(1);
        }
        was_full
    }

    fn slots_in_use(&self, module: &Module) -> usize {
        self.stack.len().min(self.base as usize + module.function_at(self.next).slot_count)
    }

    /// Every slot in use counts as a root, dead or not, and the rest are cleared. So no slot ever holds
    /// an address from before a collection, and the compiler need not say which ones are alive.
    pub fn keep(&mut self, module: &Module, collector: &mut Collector) {
        let in_use = self.slots_in_use(module);
        collector.keep(&mut self.stack[..in_use]);
        collector.keep(self.handle.as_mut_slice());
        if let Some(wait) = &mut self.wait {
            collector.keep(std::slice::from_mut(&mut wait.on));
        }
        if let Some(highest_base) = self.stack.len().checked_sub(WINDOW) {
            self.stack.truncate(self.base as usize + WINDOW + SPARE);
            let touched = self.stack.len().min(highest_base + module.max_slots);
            self.stack[in_use..touched.max(in_use)].fill(Value::default());
        }
    }

    /// Lets `next` have this thread's window, if neither is deep.
    pub fn hand_over(&mut self, next: &mut Thread, module: &Module) {
        let in_use = self.slots_in_use(module);
        if in_use < SHALLOW {
            let kept = self.stack[..in_use].to_vec();
            let mut window = std::mem::replace(&mut self.stack, kept);
            if next.stack.len() < WINDOW && window.len() >= WINDOW {
                // `keep` clears only as far as a frame at the highest base could reach.
                window.resize(window.len().max(next.base as usize + WINDOW), Value::default());
                window[..next.stack.len()].copy_from_slice(&next.stack);
                next.stack = window;
            }
        }
    }

    /// Unwinds to the innermost `try_or`, if there is one.
    pub fn catch(&mut self, module: &Module) -> bool {
        let resume = module.known.try_resume;
        let Some(depth) = self.frames.iter().rposition(|frame| frame.resume == resume) else { return false };
        (self.next, self.base) = (resume + 1, self.frames[depth].base);
        self.frames.truncate(depth);
        true
    }
}
