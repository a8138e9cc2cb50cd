//! The machine: it runs threads in turns, and between turns collects garbage and checks the limits.
//!
//! Turns are measured in steps, and so is the program's clock. Nothing depends on real time or on how
//! the host divides up the run, so running a program again takes it through just the same states.

mod failure;
mod inspect;
mod interpreter;
mod operations;
mod thread;

use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

pub use inspect::{Activation, Binding};
pub use thread::Wait;
use thread::{Thread, WINDOW};

use crate::fault::{Failure, FailureKind, Fault, Limit, Outcome};
use crate::heap::{Container, ThreadState};
use crate::ir::Module;
use crate::runtime::{Printed, Runtime};
use crate::value::Value;

pub const MAX_FRAMES: usize = 3_000_000;
pub const MAX_SLOTS: usize = 30 << 20;
pub const MAX_THREADS: usize = 100_000;
const STEPS_PER_TURN: u32 = 1 << 14;
const NANOSECONDS_PER_STEP: u64 = 3;

pub struct Machine {
    module: Rc<Module>,
    runtime: Runtime,
    running: Thread,
    /// The other threads, in the order of their next turns.
    waiting: VecDeque<Thread>,
    threads_born: usize,
    steps: u64,
    /// The steps left in the running thread's turn.
    turn: u32,
    status: Status,
}

#[derive(Clone, Debug)]
pub enum Status {
    Paused,
    /// The host should look for this file, and call [`Machine::supply`] whether it finds it or not.
    Fetching(String),
    /// The host should call [`Machine::supply_input`].
    Reading,
    /// With the final value, as Mere prints it.
    Finished(String),
    Exited(i64),
    Failed(Failure),
}

impl Machine {
    /// `files` are the paths and contents that the file builtins start with.
    pub fn new(
        module: Rc<Module>,
        input: Vec<u8>,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Self {
        let entry = module.functions[module.main as usize].code.start;
        Machine {
            runtime: Runtime::new(module.clone(), input, files),
            module,
            running: Thread::new(entry, Vec::new(), None, 0),
            waiting: VecDeque::new(),
            threads_born: 0,
            steps: 0,
            turn: STEPS_PER_TURN,
            status: Status::Paused,
        }
    }

    /// An instruction is one step. An operation on a large value costs more, in proportion.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Lowers the most that the run may keep alive.
    pub fn limit_memory(&mut self, bytes: usize) {
        self.runtime.heap.limit = self.runtime.heap.limit.min(bytes);
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The memory that values take now, garbage included.
    pub fn heap_bytes(&self) -> usize {
        self.runtime.heap.size_in_bytes()
    }

    /// What has been printed since this was last called.
    pub fn take_output(&mut self) -> Vec<Printed> {
        mem::take(&mut self.runtime.output)
    }

    pub fn supply(&mut self, contents: Option<Vec<u8>>) {
        if let Status::Fetching(path) = &self.status {
            self.status = match self.runtime.files.supply(path, contents) {
                Ok(()) => Status::Paused,
                Err(fault) => Status::Failed(self.failure(*fault)),
            };
        }
    }

    /// Makes the program wait for more input when it has read all that it was given.
    pub fn keep_input_open(&mut self) {
        self.runtime.input_is_open = true;
    }

    /// No bytes mean the end of the input.
    pub fn supply_input(&mut self, bytes: &[u8]) {
        let runtime = &mut self.runtime;
        runtime.input.drain(..mem::take(&mut runtime.input_position));
        runtime.input.extend(bytes);
        runtime.input_is_open = !bytes.is_empty();
        if let Status::Reading = self.status {
            self.status = Status::Paused;
        }
    }

    /// The paths that the program has written to.
    pub fn written_files(&self) -> impl Iterator<Item = &str> {
        self.runtime.files.written()
    }

    /// Goes on for about `steps` steps, or until the run ends.
    pub fn run(&mut self, steps: u64) -> &Status {
        let end = self.steps.saturating_add(steps);
        while matches!(self.status, Status::Paused) && self.steps < end {
            let allowed = u64::from(self.turn).min(end - self.steps) as u32;
            if let Err(fault) = self.run_within_turn(allowed) {
                self.handle(*fault);
            }
        }
        &self.status
    }

    fn run_within_turn(&mut self, allowed: u32) -> Outcome<()> {
        let mut fuel = allowed;
        let outcome = operations::run(&self.module, &mut self.runtime, &mut self.running, &mut fuel);
        self.steps += u64::from(allowed - fuel);
        self.turn -= allowed - fuel;
        match outcome? {
            Some(value) if self.running.handle.is_none() => self.finish(value),
            Some(_) => self.retire(ThreadState::Finished),
            None if self.turn == 0 || self.runtime.wants_pause() => self.end_turn(),
            None => Ok(()),
        }
    }

    fn finish(&mut self, value: Value) -> Outcome<()> {
        let text = self.runtime.show_whole(value)?;
        self.status = Status::Finished(String::from_utf8_lossy(&text).into_owned());
        Ok(())
    }

    fn handle(&mut self, fault: Fault) {
        let handled = match fault {
            Fault::Failed(_) | Fault::Inherited(_) if self.running.catch(&self.module) => {
                self.runtime.heap.charge(100);
                if self.runtime.wants_pause() { self.end_turn() } else { Ok(()) }
            }
            Fault::Failed(_) | Fault::Inherited(_) if self.running.handle.is_some() => {
                self.retire(ThreadState::Failed(Box::new(self.failure(fault))))
            }
            Fault::Wait(wait) => {
                self.running.wait = Some(wait);
                self.end_turn()
            }
            Fault::Fetch(path) => return self.status = Status::Fetching(path),
            Fault::Read => return self.status = Status::Reading,
            Fault::Exit(code) => return self.status = Status::Exited(code),
            _ => return self.status = Status::Failed(self.failure(fault)),
        };
        if let Err(fault) = handled {
            self.handle(*fault);
        }
    }

    /// Ends the running thread, which is not the main one.
    fn retire(&mut self, state: ThreadState) -> Outcome<()> {
        if let Some(container) =
            self.running.handle.and_then(|handle| self.runtime.heap.container_mut(handle))
        {
            *container = Container::Thread(state);
        }
        self.running.wait = Some(Wait { on: Value::UNIT, deadline: None });
        self.end_turn()?;
        self.waiting.pop_back();
        Ok(())
    }

    fn end_turn(&mut self) -> Outcome<()> {
        let effort = self.runtime.heap.take_effort() as u64;
        self.steps += effort;
        let elapsed = (effort + u64::from(STEPS_PER_TURN - self.turn)) * NANOSECONDS_PER_STEP;
        self.runtime.clock = self.runtime.clock.saturating_add(elapsed);
        self.turn = STEPS_PER_TURN;

        if self.running.frames.len() > MAX_FRAMES || self.running.base as usize > MAX_SLOTS {
            return Fault::Limit(Limit::Frames).into();
        }
        if let Some([function, handle]) = self.runtime.spawned.take() {
            if self.waiting.len() == MAX_THREADS {
                return Fault::Limit(Limit::Threads).into();
            }
            self.threads_born += 1;
            let entry = self.module.known.apply_singly[0];
            self.waiting.push_front(Thread::new(
                entry,
                vec![function, Value::UNIT],
                Some(handle),
                self.threads_born,
            ));
        }
        if self.runtime.heap.is_due() {
            self.collect()?;
        }
        self.schedule();
        Ok(())
    }

    fn collect(&mut self) -> Outcome<()> {
        let threads = self.waiting.iter_mut().chain([&mut self.running]);
        let (mut slots, mut frames) = (0, 0);
        self.runtime.heap.collect(|collector| {
            collector.keep(&mut self.runtime.globals);
            for thread in threads {
                thread.keep(&self.module, collector);
                (slots, frames) = (slots + thread.stack.len(), frames + thread.frames.len());
            }
        })?;
        if frames > MAX_FRAMES || slots > 2 * MAX_SLOTS { Fault::Limit(Limit::Frames).into() } else { Ok(()) }
    }

    /// Gives the next turn to the first thread that can use it, and puts the running one last. When all
    /// are waiting, the clock jumps to the first deadline. If there is none, they wait for ever.
    fn schedule(&mut self) {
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
            self.running.hand_over(&mut next, &self.module);
            // A new window counts as allocation, so that a collection soon checks what all the stacks take.
            if next.stack.len() < WINDOW {
                self.runtime.heap.count_outside(WINDOW);
            }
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
