//! The loop that runs instructions. Each arm does the usual case, and leaves the rest to `operations`.

use tarn_syntax::Operator;

use super::thread::{Frame, Thread, WINDOW, Window};
use crate::fault::Outcome;
use crate::heap::Heap;
use crate::ir::{Address, Instruction, MAX_APPLY, Module, Slot};
use crate::runtime::Runtime;
use crate::value::{Kind, Value};

/// When an operation has run up this many steps, the machine gets a chance to collect and to pause.
pub const EFFORT_BEFORE_PAUSE: usize = 1 << 14;

impl Runtime {
    pub(super) fn wants_pause(&self) -> bool {
        self.heap.effort() > EFFORT_BEFORE_PAUSE || self.spawned.is_some()
    }
}

/// A frame sees as many slots as a slot number can name, so using one needs no bounds check.
#[inline(always)]
fn window(stack: &mut Vec<Value>, base: usize) -> &mut Window {
    #[cold]
    #[inline(never)]
    fn grow(stack: &mut Vec<Value>, base: usize) {
        stack.resize(base + WINDOW + 256, Value::default());
    }
    if stack.len() < base + WINDOW {
        grow(stack, base);
    }
    (&mut stack[base..base + WINDOW]).try_into().expect("the stack has just been grown")
}

/// Runs one instruction for each unit of `fuel`, and gives the thread's value if it ends.
/// After a fault the thread is still at the faulty instruction.
#[inline(never)]
pub fn interpret(
    module: &Module,
    runtime: &mut Runtime,
    thread: &mut Thread,
    fuel: &mut u32,
) -> Outcome<Option<Value>> {
    let code = &module.code[..];
    let mut next = thread.next as usize;
    // The fuel runs out at this address unless there is a jump first, and a jump moves it along. So the
    // bounds check on fetching an instruction counts the steps as well.
    let mut horizon = next + *fuel as usize;
    let mut reachable = &code[..horizon.min(code.len())];
    let mut slots = window(&mut thread.stack, thread.base as usize);

    let outcome = 'run: loop {
        macro_rules! slot {
            ($slot:expr) => {
                slots[usize::from($slot)]
            };
        }
        macro_rules! jump {
            ($target:expr) => {{
                let target = $target as usize;
                (horizon, next) = (horizon - next + target, target);
                reachable = &code[..horizon.min(code.len())];
            }};
        }
        macro_rules! stop {
            ($outcome:expr) => {{
                (horizon, next) = (horizon - 1, next - 1);
                break 'run $outcome;
            }};
        }
        macro_rules! attempt {
            ($outcome:expr) => {
                match $outcome {
                    Ok(value) => value,
                    Err(fault) => stop!(Err(fault)),
                }
            };
        }
        macro_rules! pause_if_wanted {
            () => {
                if runtime.wants_pause() {
                    break 'run Ok(None);
                }
            };
        }
        macro_rules! arithmetic {
            ($to:expr, $a:expr, $b:expr, $operator:ident, $is_defined:expr, $on_ints:expr) => {{
                let (a, b) = ($a, $b);
                slot!($to) = if Value::are_ints(a, b) && $is_defined {
                    $on_ints(a, b)
                } else {
                    attempt!(runtime.arithmetic(a, Operator::$operator, b))
                };
            }};
        }
        macro_rules! branch {
            ($a:expr, $test:expr, $b:expr, $target:expr) => {{
                let (a, b) = ($a, $b);
                if Value::are_ints(a, b) {
                    if $test.holds(a.0 as i64, b.0 as i64) {
                        jump!($target);
                    }
                } else {
                    if attempt!(runtime.test(a, $test, b)) {
                        jump!($target);
                    }
                    pause_if_wanted!();
                }
            }};
        }
        macro_rules! call {
            ($to:expr, $base:expr, $entry:expr) => {{
                thread.frames.push(Frame { resume: next as u32, base: thread.base, to: $to });
                thread.base += u32::from($base);
                slots = window(&mut thread.stack, thread.base as usize);
                jump!($entry);
            }};
        }
        macro_rules! give_back {
            ($value:expr) => {{
                let value = $value;
                let Some(frame) = thread.frames.pop() else { stop!(Ok(Some(value))) };
                thread.base = frame.base;
                slots = window(&mut thread.stack, frame.base as usize);
                slot!(frame.to) = value;
                jump!(frame.resume);
            }};
        }

        let Some(instruction) = reachable.get(next) else { break Ok(None) };
        next += 1;
        match *instruction {
            Instruction::Load { to, constant } => slot!(to) = constant,
            Instruction::Move { to, from } => slot!(to) = slot!(from),
            Instruction::Global { to, global } => slot!(to) = runtime.globals[global as usize],
            Instruction::SetGlobal { global, from } => runtime.globals[global as usize] = slot!(from),
            Instruction::Capture { to, index } => slot!(to) = runtime.heap.part(slots[0], index.into()),
            Instruction::Sibling { to, from, closure } => slot!(to) = closure.at(slot!(from).address()),

            Instruction::Add { to, a, b } => arithmetic!(to, slot!(a), slot!(b), Add, true, add),
            Instruction::Subtract { to, a, b } => {
                arithmetic!(to, slot!(a), slot!(b), Subtract, true, subtract)
            }
            Instruction::Multiply { to, a, b } => {
                arithmetic!(to, slot!(a), slot!(b), Multiply, true, multiply)
            }
            Instruction::Divide { to, a, b } => {
                arithmetic!(to, slot!(a), slot!(b), Divide, slot!(b).as_int() > 0, divide)
            }
            Instruction::Remainder { to, a, b } => {
                arithmetic!(to, slot!(a), slot!(b), Remainder, slot!(b).as_int() > 0, remainder)
            }
            Instruction::AddInt { to, a, b } => arithmetic!(to, slot!(a), int(b), Add, true, add),
            Instruction::SubtractInt { to, a, b } => {
                arithmetic!(to, slot!(a), int(b), Subtract, true, subtract)
            }
            Instruction::MultiplyInt { to, a, b } => {
                arithmetic!(to, slot!(a), int(b), Multiply, true, multiply)
            }
            Instruction::DivideInt { to, a, b } => arithmetic!(to, slot!(a), int(b), Divide, b > 0, divide),
            Instruction::RemainderInt { to, a, b } => {
                arithmetic!(to, slot!(a), int(b), Remainder, b > 0, remainder)
            }
            Instruction::Negate { to, a } => slot!(to) = attempt!(runtime.negate(slot!(a))),
            Instruction::Concat { to, a, b } => {
                slot!(to) = attempt!(runtime.concat(slot!(a), slot!(b)));
                pause_if_wanted!();
            }
            Instruction::Compare { to, a, test, b } => {
                let (a, b) = (slot!(a), slot!(b));
                if Value::are_ints(a, b) {
                    slot!(to) = Value::bool(test.holds(a.0 as i64, b.0 as i64));
                } else {
                    slot!(to) = Value::bool(attempt!(runtime.test(a, test, b)));
                    pause_if_wanted!();
                }
            }

            Instruction::Build { to, tag, parts } => {
                slot!(to) = runtime.heap.block(tag, module.parts(parts).iter().map(|&part| slot!(part)));
            }
            Instruction::Pair { to, tag, a, b } => slot!(to) = runtime.heap.pair(tag, slot!(a), slot!(b)),
            Instruction::Select { to, from, index } | Instruction::Field { to, from, index, .. } => {
                slot!(to) = match runtime.heap.select(slot!(from), index.into()) {
                    Some(part) => part,
                    None => attempt!(runtime.select_wildly(slot!(from), index.into())),
                };
            }
            Instruction::FindField { to, from, name } => {
                slot!(to) = attempt!(runtime.field(slot!(from), name))
            }
            Instruction::Copy { to, from } => slot!(to) = attempt!(runtime.copy(slot!(from))),
            Instruction::Store { block, index, from } => {
                attempt!(runtime.store(slot!(block), index.into(), slot!(from)));
            }
            Instruction::StoreFound { block, name, from } => {
                attempt!(runtime.store_field(slot!(block), name, slot!(from)));
            }
            Instruction::Expect { subject, form } => attempt!(runtime.expect(slot!(subject), form)),

            Instruction::Jump { target } => jump!(target),
            Instruction::JumpIf { condition, is, target } => {
                if attempt!(runtime.truth(slot!(condition))) == is {
                    jump!(target);
                }
            }
            Instruction::Branch { a, test, b, target } => branch!(slot!(a), test, slot!(b), target),
            Instruction::BranchInt { a, test, b, target } => branch!(slot!(a), test, int(b), target),
            Instruction::BranchTag { subject, is, tag, target } => {
                if (slot!(subject).tag() == tag) == is {
                    jump!(target);
                }
            }
            Instruction::Switch { subject, table } => {
                jump!(attempt!(runtime.switch(slot!(subject), &module.tables[table as usize])));
            }
            Instruction::NoMatch { subject } => attempt!(runtime.no_match(slot!(subject))),

            Instruction::Call { to, base, entry, arguments: [a, b, c], .. } => {
                let arguments = [slot!(a), slot!(b), slot!(c)];
                call!(to, base, entry);
                [slots[1], slots[2], slots[3]] = arguments;
            }
            Instruction::TailCall { base, entry, count, arguments: [a, b, c] } => {
                [slots[0], slots[1], slots[2], slots[3]] = [slot!(base), slot!(a), slot!(b), slot!(c)];
                for later in 4..u16::from(count) + 1 {
                    slot!(later) = slot!(base.wrapping_add(later));
                }
                jump!(entry);
            }
            Instruction::Apply { to, base, callee, count, arguments: [a, b, c, d] } => {
                let (callee, arguments) = (slot!(callee), [slot!(a), slot!(b), slot!(c), slot!(d)]);
                match enter(module, &runtime.heap, slots, base, callee, count, arguments) {
                    Some(entry) => call!(to, base, entry),
                    None => slot!(to) = attempt!(runtime.partial(callee, count, arguments)),
                }
            }
            Instruction::TailApply { callee, count, arguments: [a, b, c, d] } => {
                let (callee, arguments) = (slot!(callee), [slot!(a), slot!(b), slot!(c), slot!(d)]);
                match enter(module, &runtime.heap, slots, 0, callee, count, arguments) {
                    Some(entry) => jump!(entry),
                    None => give_back!(attempt!(runtime.partial(callee, count, arguments))),
                }
            }
            Instruction::Builtin { to, builtin, arguments: [a, b, c] } => {
                let run = builtin.get().run;
                slot!(to) = attempt!(run(runtime, slot!(a), slot!(b), slot!(c)));
                pause_if_wanted!();
            }
            Instruction::Return { from } => give_back!(slot!(from)),
            Instruction::ReturnConstant { constant } => give_back!(constant),
        }
    };
    thread.next = next as u32;
    *fuel = (horizon - next) as u32;
    outcome
}

/// Lays out the callee's frame from `base`, and gives its code. `None` if there is nothing to run yet:
/// the callee wants more arguments, or is no function.
#[inline(always)]
fn enter(
    module: &Module,
    heap: &Heap,
    slots: &mut Window,
    base: Slot,
    callee: Value,
    count: u8,
    arguments: [Value; MAX_APPLY],
) -> Option<Address> {
    let held = if callee.is(Kind::Closure) { 0 } else { callee.is(Kind::Partial).then(|| heap.part_count(callee) - 1)? };
    let function = &module.functions[callee.index()];
    let surplus = (held + usize::from(count)).checked_sub(function.parameters.len())?;
    let mut last = base;
    if held == 0 || surplus > 0 {
        slots[usize::from(base)] = callee;
    } else {
        for (part, offset) in heap.parts(callee).zip(0..) {
            last = base.wrapping_add(offset);
            slots[usize::from(last)] = part;
        }
    }
    for (argument, offset) in arguments.into_iter().zip(1..) {
        slots[usize::from(last.wrapping_add(offset))] = argument;
    }
    Some(if surplus == 0 { function.code.start } else { module.known.apply_singly[usize::from(count) - 1] })
}

fn int(number: i32) -> Value {
    Value::int(number.into())
}

// An int's word is twice its number, so most of the arithmetic works on the words themselves.

fn add(a: Value, b: Value) -> Value {
    Value(a.0.wrapping_add(b.0))
}

fn subtract(a: Value, b: Value) -> Value {
    Value(a.0.wrapping_sub(b.0))
}

fn multiply(a: Value, b: Value) -> Value {
    Value(a.0.wrapping_mul(b.as_int() as u64))
}

fn divide(a: Value, b: Value) -> Value {
    Value::int(a.as_int() / b.as_int())
}

fn remainder(a: Value, b: Value) -> Value {
    Value::int(a.as_int() % b.as_int())
}
