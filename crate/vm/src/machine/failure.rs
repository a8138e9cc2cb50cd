//! Puts a fault into words, with the calls that led to it.

use super::Machine;
use super::thread::Thread;
use crate::fault::{Call, Failure, FailureKind, Fault};
use crate::ir::{Address, Instruction};
use crate::value::Value;

const MAX_TRACE: usize = 30;

impl Machine {
    pub(super) fn failure(&self, fault: Fault) -> Failure {
        let (kind, message) = match fault {
            Fault::Inherited(failure) => return failure,
            Fault::Failed(message) => (FailureKind::Program, message),
            Fault::Unavailable(message) => (FailureKind::Unavailable, message),
            Fault::Limit(limit) => (FailureKind::Limit, limit.to_string()),
            Fault::Mismatch { found: Value::UNDEFINED, .. } => {
                (FailureKind::Program, "This uses a recursive definition before it has a value.".to_owned())
            }
            Fault::Mismatch { wanted, found } => self.explain_mismatch(&wanted, found),
            Fault::Exit(_) | Fault::Wait(_) | Fault::Fetch(_) | Fault::Read | Fault::HeapFull => {
                unreachable!("these are no failures")
            }
        };
        self.failure_in(&self.running, kind, message)
    }

    /// Where the running thread is, for a host that gives up on the run.
    pub fn interruption(&self, message: String) -> Failure {
        self.failure_in(&self.running, FailureKind::Limit, message)
    }

    fn explain_mismatch(&self, wanted: &str, found: Value) -> (FailureKind, String) {
        let runtime = &self.runtime;
        let operation = operation_name(self.module.code[self.running.next as usize]);
        let got = format!("the {} `{}`", runtime.type_name(found), runtime.show_briefly(found, 40));
        if !runtime.is_untyped() {
            return (FailureKind::Type, format!("Type fault: {operation} needs {wanted}, but got {got}."));
        }
        if found.is_block() && wanted == "a block" {
            return (
                FailureKind::Segmentation,
                format!("Segmentation fault (simulated): {operation} read past the end of {got}."),
            );
        }
        let message = format!(
            "Segmentation fault (simulated): {operation} took the word {:#x} for the address of {wanted}. It was {got}.",
            runtime.word(found)
        );
        (FailureKind::Segmentation, message)
    }

    pub(super) fn failure_in(&self, thread: &Thread, kind: FailureKind, message: String) -> Failure {
        let mut trace: Vec<(Address, Call)> = Vec::new();
        let mut deeper = 0;
        for (address, _) in thread.places() {
            let is_full = trace.len() >= MAX_TRACE;
            match trace.last_mut() {
                Some((last, call)) if *last == address && deeper == 0 => call.count += 1,
                _ if is_full => deeper += 1,
                _ => {
                    let function = self.module.function_at(address).name.to_string();
                    trace.push((
                        address,
                        Call { function, span: self.module.spans[address as usize], count: 1 },
                    ));
                }
            }
        }
        Failure { kind, message, trace: trace.into_iter().map(|(_, call)| call).collect(), deeper }
    }
}

fn operation_name(instruction: Instruction) -> String {
    use Instruction::*;
    if let Some((_, operator, _)) = instruction.arithmetic() {
        return format!("`{}`", operator.spelling());
    }
    match instruction {
        Negate { .. } => "`-`".to_owned(),
        Builtin { builtin, .. } => format!("`{}`", builtin.get().name),
        Compare { .. } | Branch { .. } | BranchInt { .. } => "the comparison".to_owned(),
        JumpIf { .. } => "the condition".to_owned(),
        Apply { .. } | TailApply { .. } => "the call".to_owned(),
        Field { .. } | FindField { .. } => "the field access".to_owned(),
        Copy { .. } | Store { .. } | StoreFound { .. } => "the update".to_owned(),
        _ => "the pattern".to_owned(),
    }
}
