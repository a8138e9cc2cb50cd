//! Which thread runs next: round robin, on a clock that jumps ahead when every thread is waiting.

use std::mem;

use super::thread::{Thread, WINDOW, Wait};
use super::{Machine, Status};
use crate::fault::{Failure, FailureKind, Fault, Limit, Outcome};
use crate::heap::{Container, ThreadState};
use crate::runtime::Runtime;
use crate::value::Value;

pub const MAX_THREADS: usize = 100_000;
pub const MAX_SPAWNS: usize = 4_000_000;

impl Machine {
    fn is_crowded(&self) -> bool {
        self.waiting.len() > 100
    }

    /// The new thread goes first and its parent last. In a crowd the parent goes second, or else
    /// starting n threads would take n² turns.
    pub(super) fn start_thread(&mut self, function: Value, handle: Value) -> Outcome<()> {
        if self.waiting.len() == MAX_THREADS {
            return Fault::Limit(Limit::Threads).into();
        }
        if self.threads_born == MAX_SPAWNS {
            return Fault::Limit(Limit::Spawns).into();
        }
        self.threads_born += 1;
        let (entry, slots) = (self.module.known.apply_singly[0], vec![function, Value::UNIT]);
        self.waiting.push_front(Thread::new(entry, slots, Some(handle), self.threads_born));
        self.switch_to(0);
        if self.is_crowded() {
            self.waiting.rotate_right(1);
        }
        Ok(())
    }

    /// Ends the running thread, which is not the main one. It is put last like any other, then dropped.
    pub(super) fn retire(&mut self, state: ThreadState) -> Outcome<()> {
        let (heap, ended) = (&mut self.runtime.heap, Container::Thread(state));
        heap.count_outside(ended.size());
        if let Some(container) = self.running.handle.and_then(|handle| heap.container_mut(handle)) {
            *container = ended;
        }
        self.running.wait = Some(Wait { on: Value::UNIT, deadline: None });
        self.end_turn()?;
        self.waiting.pop_back();
        Ok(())
    }

    /// Gives the next turn to the first thread that can use it, and puts the running one last. When all
    /// are waiting, the clock jumps to the first deadline. If there is none, they wait for ever.
    pub(super) fn schedule(&mut self) {
        loop {
            let Runtime { heap, clock, .. } = &self.runtime;
            let threads = || self.waiting.iter().chain([&self.running]);
            let is_ready =
                |wait: Wait| wait.is_over(heap) || wait.deadline.is_some_and(|time| time <= *clock);
            let ready = threads().position(|thread| thread.wait.is_none_or(is_ready));
            if let Some(place) = ready {
                return self.switch_to(place);
            }
            let first_deadline = threads().filter_map(|thread| thread.wait?.deadline).min();
            self.steps += self.waiting.len() as u64;
            match first_deadline {
                Some(deadline) => self.runtime.clock = deadline,
                None => return self.status = Status::Failed(self.deadlock()),
            }
        }
    }

    fn switch_to(&mut self, place: usize) {
        if place < self.waiting.len() {
            self.steps += place as u64 + 20;
            self.waiting.rotate_left(place);
            let mut next = self.waiting.pop_front().expect("a thread at that place");
            // Keeping a window saves copying, but a crowd of windows would fill the memory.
            let shallow = if self.is_crowded() { WINDOW } else { WINDOW / 16 };
            self.running.hand_over(&mut next, shallow, &self.module, &mut self.runtime.heap);
            self.waiting.push_back(mem::replace(&mut self.running, next));
        }
        self.runtime.timed_out =
            self.running.wait.take().is_some_and(|wait| !wait.is_over(&self.runtime.heap));
    }

    fn deadlock(&self) -> Failure {
        let threads = || self.waiting.iter().chain([&self.running]);
        let main = threads().find(|thread| thread.handle.is_none()).unwrap_or(&self.running);
        let awaited = main.wait.map(|wait| self.runtime.type_name(wait.on)).unwrap_or_default();
        let others =
            threads().filter(|thread| thread.wait.is_some_and(|wait| wait.on != Value::UNIT)).count() - 1;
        let why = match others {
            0 => "no other thread is running".to_owned(),
            1 => "the other thread is waiting too".to_owned(),
            _ => format!("the other {others} threads are waiting too"),
        };
        self.failure_in(
            main,
            FailureKind::Deadlock,
            format!("Deadlock: this waits for a {awaited}, and {why}."),
        )
    }
}
