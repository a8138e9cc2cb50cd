//! The machine: it runs threads in turns, and between turns collects garbage and checks the limits.
//!
//! Turns are measured in steps, and so is the program's clock. Nothing depends on real time or on how
//! the host divides up the run, so running a program again takes it through just the same states.

mod failure;
mod inspect;
mod interpreter;
mod operations;
mod scheduler;
mod thread;

use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

pub use inspect::{Activation, Binding};
pub use scheduler::{MAX_SPAWNS, MAX_THREADS};
use thread::Thread;
pub use thread::Wait;

use crate::fault::{Failure, Fault, Limit, Outcome};
use crate::heap::{ThreadState, WORD};
use crate::ir::Module;
use crate::runtime::{Printed, Runtime};
use crate::value::Value;

pub const MAX_FRAMES: usize = 3_000_000;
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
    /// The most characters of the final value that the host wants, if it does not want them all.
    value_width: Option<usize>,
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
            value_width: None,
        }
    }

    /// An instruction is one step. An operation on a large value costs more, in proportion.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Cuts the final value short, with `…`, after that many characters.
    pub fn abridge_value(&mut self, width: usize) {
        self.value_width = Some(width);
    }

    /// Lowers the most that the run may keep alive, and with it the most text that one value may have.
    pub fn limit_memory(&mut self, bytes: usize) {
        self.runtime.heap.limit = self.runtime.heap.limit.min(bytes);
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The memory that values take now, garbage included.
    pub fn heap_bytes(&self) -> usize {
        self.runtime.heap.size() * WORD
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
        self.status = Status::Finished(match self.value_width {
            Some(width) => self.runtime.show_briefly(value, width),
            None => String::from_utf8_lossy(&self.runtime.show_whole(value)?).into_owned(),
        });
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
            Fault::HeapFull => self.collect_and_retry(),
            Fault::Fetch(path) => return self.status = Status::Fetching(path),
            Fault::Read => return self.status = Status::Reading,
            Fault::Exit(code) => return self.status = Status::Exited(code),
            _ => return self.status = Status::Failed(self.failure(fault)),
        };
        if let Err(fault) = handled {
            self.handle(*fault);
        }
    }

    fn collect_and_retry(&mut self) -> Outcome<()> {
        self.runtime.heap.make_next_collection_full();
        self.collect()?;
        // The attempt that failed was no step.
        (self.steps, self.turn) = (self.steps - 1, self.turn + 1);
        match self.run_within_turn(1) {
            Err(fault) if matches!(*fault, Fault::HeapFull) => self.out_of_memory(),
            outcome => outcome,
        }
    }

    fn end_turn(&mut self) -> Outcome<()> {
        let effort = self.runtime.heap.take_effort() as u64;
        self.steps += effort;
        let elapsed = (effort + u64::from(STEPS_PER_TURN - self.turn)) * NANOSECONDS_PER_STEP;
        self.runtime.clock = self.runtime.clock.saturating_add(elapsed);
        self.turn = STEPS_PER_TURN;

        if self.running.depth() > MAX_FRAMES {
            return Fault::Limit(Limit::Calls { memory: self.runtime.heap.limit }).into();
        }
        if self.runtime.heap.is_due() {
            self.collect()?;
        }
        match self.runtime.spawned.take() {
            Some([function, handle]) => self.start_thread(function, handle)?,
            None => self.schedule(),
        }
        Ok(())
    }

    fn collect(&mut self) -> Outcome<()> {
        let Machine { module, runtime: Runtime { heap, globals, spawned, .. }, running, waiting, .. } = self;
        let mut threads: Vec<_> = waiting.iter_mut().chain([running]).collect();
        threads.iter_mut().for_each(|thread| thread.clear_unused_slots(module));
        let collected = heap.collect(threads.iter().map(|thread| thread.size()).sum(), &mut |visit| {
            visit(globals);
            visit(spawned.as_mut_slice().as_flattened_mut());
            threads.iter_mut().for_each(|thread| thread.visit_roots(module, visit));
        });
        collected.or_else(|_| self.out_of_memory())
    }

    /// In a deep recursion, the recursion is the likely cause.
    fn out_of_memory(&self) -> Outcome<()> {
        let memory = self.runtime.heap.limit;
        let is_deep = self.running.depth() > MAX_FRAMES / 30;
        Fault::Limit(if is_deep { Limit::Calls { memory } } else { Limit::Memory(memory) }).into()
    }
}
