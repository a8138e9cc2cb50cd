//! Applications.
//!
//! `f a b` means `(f a) b`: `f a` runs before `b` does. So arguments are passed together only where
//! nobody could tell: when `f` is known to wait for both, or when `b` has no effect.

use std::collections::VecDeque;

use tarn_desugar::{ExprId, ExprKind};
use tarn_semantics::Dictionary;
use tarn_syntax::Operator;

use super::builder::{Gap, Label, Planned};
use super::variables::{Home, Place, VariableId};
use super::{Lowerer, Want};
use crate::builtins::{BuiltinId, Shortcut};
use crate::ir::{FunctionId, Instruction, MAX_APPLY, Slot};
use crate::value::Value;

#[derive(Clone, Copy)]
pub enum Callee {
    Expression(ExprId),
    Variable(VariableId),
    /// Something with no name, in a place of the current function.
    Unnamed(Home),
}

#[derive(Clone, Copy)]
pub enum Argument {
    Expression(ExprId),
    Dictionary(Dictionary),
    Constant(Value),
    Slot(Slot),
}

impl Lowerer<'_> {
    /// An application, or a variable, which may have hidden arguments of its own.
    ///
    /// A pipeline `x |> f |> g` is `g (f x)`: a chain that runs through arguments. To follow it in a loop,
    /// a call is first planned with gaps for its subexpressions, and those are then filled in order.
    #[inline(always)]
    pub(super) fn application(&mut self, id: ExprId, want: Want) {
        let mut plan = Vec::new();
        self.plan_call(id, want, &mut plan);
        while let Some(piece) = plan.pop() {
            match piece {
                Planned::Instruction(instruction, span) => {
                    self.span = span;
                    self.emit(instruction);
                }
                Planned::Gap(gap @ Gap { expression, mut to, next_slot }) => {
                    (self.span, self.builder.next_slot) = (self.core[expression].span, next_slot);
                    if let Some(coercion) = self.coercion_of(expression) {
                        to = self.fresh();
                        plan.push(Planned::Coercion(coercion, to, gap));
                    }
                    match self.core[expression].kind {
                        ExprKind::Apply { .. } => self.plan_call(expression, Want::Slot(to), &mut plan),
                        ExprKind::Fn { .. } => self.anonymous_function(expression, Want::Slot(to)),
                        _ => self.uncoerced(expression, Want::Slot(to)),
                    }
                }
                Planned::Coercion(coercion, from, Gap { expression, to, .. }) => {
                    (self.span, self.builder.next_slot) = (self.core[expression].span, from + 1);
                    self.coerce(coercion, Some(from), Want::Slot(to));
                }
            }
        }
    }

    #[inline(never)]
    fn plan_call(&mut self, id: ExprId, want: Want, plan: &mut Vec<Planned>) {
        self.outermost_call(id, want);
        self.take_back(plan);
    }

    fn outermost_call(&mut self, id: ExprId, want: Want) {
        let mut arguments = VecDeque::new();
        let (mut head, mut kind) = (id, Some(&self.core[id].kind));
        while let Some(ExprKind::Apply { function, arguments: given }) = kind {
            given.iter().rev().for_each(|&argument| arguments.push_front(Argument::Expression(argument)));
            (head, kind) = (*function, self.plain(*function));
        }
        let Some(ExprKind::Variable(_)) = kind else {
            return self.call(Callee::Expression(head), arguments, want);
        };
        let variable = self.resolve(head);
        if let Place::Builtin(builtin, _) = self.home(variable).place
            && builtin.get().name.starts_with("of_json")
        {
            let Some(schema) = self.json_schema(builtin, head) else {
                return self
                    .needs_types(&format!("`{}` reads JSON by its static type", builtin.get().name), want);
            };
            arguments.push_front(Argument::Constant(schema));
        }
        let dictionaries: Vec<_> =
            self.typed.iter().flat_map(|typed| typed.dictionary_arguments(head)).collect();
        dictionaries
            .into_iter()
            .rev()
            .for_each(|dictionary| arguments.push_front(Argument::Dictionary(dictionary)));
        self.call(Callee::Variable(variable), arguments, want);
    }

    pub(super) fn call(&mut self, callee: Callee, mut arguments: VecDeque<Argument>, want: Want) {
        let home = match callee {
            Callee::Expression(_) => None,
            Callee::Variable(variable) => Some(self.home(variable)),
            Callee::Unnamed(home) => Some(home),
        };
        if let Some(Home { place: Place::Method(index), .. }) = home
            && let Some(Argument::Dictionary(dictionary)) = arguments.pop_front()
        {
            let method = self.method(dictionary, index);
            return self.call(Callee::Unnamed(method), arguments, want);
        }

        // The first call takes as many arguments as the callee is known to want, which may be none.
        let builtin = home.and_then(|home| match home.place {
            Place::Builtin(builtin, _) => {
                Some(builtin).filter(|builtin| builtin.get().arity <= arguments.len())
            }
            _ => None,
        });
        let function =
            home.and_then(|home| home.function).filter(|&function| self.arity(function) <= arguments.len());
        let taken =
            builtin.map(|builtin| builtin.get().arity).or(function.map(|function| self.arity(function)));
        let (first, mut rest) = arguments.make_contiguous().split_at(taken.unwrap_or(0));
        let own = match callee {
            _ if taken.is_some() || rest.is_empty() => None,
            Callee::Variable(variable) => self.own_slot(variable),
            Callee::Unnamed(Home { place: Place::Slot(_, slot), .. }) => Some(slot),
            _ => None,
        };
        let so_far = (!rest.is_empty()).then(|| self.fresh());
        self.scoped(self.span, |this| {
            let want = so_far.map_or(want, Want::Slot);
            match (builtin, function) {
                (Some(builtin), _) => this.call_builtin(builtin, first, want),
                (_, Some(function)) => this.call_function(callee, function, first, want),
                _ if own.is_some() => {}
                _ => this.fetch_callee(callee, want),
            }
        });

        let Some(so_far) = so_far else { return };
        let mut callee = own.unwrap_or(so_far);
        while let [_, later @ ..] = rest {
            let joined = later.iter().take(MAX_APPLY - 1).take_while(|&&next| self.is_inert_argument(next));
            let group = rest.split_off(..1 + joined.count()).unwrap_or_default();
            self.scoped(self.span, |this| {
                let slots = this.argument_slots(group);
                this.apply(callee, &slots, if rest.is_empty() { want } else { Want::Slot(so_far) });
            });
            callee = so_far;
        }
    }

    pub(super) fn apply(&mut self, callee: Slot, given: &[Slot], want: Want) {
        let (count, arguments) = (given.len() as u8, padded(given));
        let base = self.scoped(self.span, Self::fresh);
        self.emit(match want {
            Want::Slot(to) => Instruction::Apply { to, base, callee, count, arguments },
            Want::Return => Instruction::TailApply { callee, count, arguments },
        });
    }

    fn arity(&self, function: FunctionId) -> usize {
        self.out.module.functions[function as usize].parameters.len()
    }

    fn fetch_callee(&mut self, callee: Callee, want: Want) {
        match (callee, want) {
            (Callee::Expression(id), Want::Slot(to)) => self.leave_gap(id, to),
            (Callee::Expression(_), Want::Return) => {
                unreachable!("only a variable is called with no arguments")
            }
            (Callee::Variable(variable), _) => self.fetch(variable, want),
            (Callee::Unnamed(home), _) => self.fetch_from(home.place, want),
        }
    }

    fn call_builtin(&mut self, builtin: BuiltinId, given: &[Argument], want: Want) {
        let arguments = padded(&self.argument_slots(given));
        match ["fst", "snd"].iter().position(|&name| name == builtin.get().name && self.typed.is_some()) {
            Some(index) => {
                self.produce(want, |to| Instruction::Select { to, from: arguments[0], index: index as u16 })
            }
            None => {
                let shortcut = Shortcut::named(builtin.get().name);
                self.produce(want, |to| Instruction::Builtin { to, builtin, shortcut, arguments });
            }
        }
    }

    fn call_function(&mut self, callee: Callee, entry: FunctionId, arguments: &[Argument], want: Want) {
        if entry == self.builder.function && want == Want::Return {
            return self.repeat(arguments);
        }
        let (base, count) = (self.fresh(), arguments.len() as u8);
        if let Callee::Variable(variable) = callee
            && !matches!(self.home(variable).place, Place::Constant(_))
        {
            self.fetch(variable, Want::Slot(base));
        }
        let mut slots = Vec::new();
        for &argument in arguments {
            let in_place = self.fresh();
            let to = self.existing_slot(argument).filter(|_| slots.len() < 3).unwrap_or(in_place);
            self.argument(argument, to);
            slots.push(to);
        }
        let arguments = padded(&slots);
        if want == Want::Return && !self.should_keep_frame_for(entry) {
            self.emit(Instruction::TailCall { base, entry, count, arguments });
        } else {
            self.produce(want, |to| Instruction::Call { to, base, entry, count, arguments });
        }
    }

    /// A function's tail call of itself is a loop. A new value goes straight into its parameter, unless
    /// a later argument still needs the old one.
    fn repeat(&mut self, arguments: &[Argument]) {
        let mut delayed = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let (parameter, to) = (self.builder.parameters[index], index as Slot + 1);
            let is_needed = arguments[index + 1..].iter().any(|&later| match later {
                Argument::Expression(id) => self.mentions(id, parameter),
                _ => matches!(parameter, VariableId::Dictionary(_)),
            });
            let is_unchanged = match argument {
                Argument::Expression(id) => {
                    self.plain(id).is_some()
                        && self.resolution.variable(id).map(Into::into) == Some(parameter)
                }
                Argument::Dictionary(Dictionary::Parameter(id)) => parameter == VariableId::Dictionary(id),
                _ => false,
            };
            if is_needed && !is_unchanged {
                let from = self.fresh();
                self.argument(argument, from);
                delayed.push(Instruction::Move { to, from });
            } else {
                self.argument(argument, to);
            }
        }
        delayed.into_iter().for_each(|instruction| self.emit(instruction));
        self.jump(Label(0));
    }

    /// Dictionaries are used without being mentioned, so any expression may need one.
    fn mentions(&self, id: ExprId, variable: VariableId) -> bool {
        let VariableId::Binder(binder) = variable else { return true };
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if self.resolution.variable(id) == Some(binder) {
                return true;
            }
            self.core[id].kind.for_each_child(|child| pending.push(child));
        }
        false
    }

    fn existing_slot(&mut self, argument: Argument) -> Option<Slot> {
        match argument {
            Argument::Expression(id) => self.slot_of_variable(id),
            Argument::Dictionary(Dictionary::Parameter(id)) => self.own_slot(VariableId::Dictionary(id)),
            Argument::Slot(slot) => Some(slot),
            _ => None,
        }
    }

    fn argument_slots(&mut self, arguments: &[Argument]) -> Vec<Slot> {
        arguments.iter().map(|&argument| self.argument_slot(argument)).collect()
    }

    pub(super) fn argument_slot(&mut self, argument: Argument) -> Slot {
        let to = self.existing_slot(argument).unwrap_or_else(|| self.fresh());
        self.argument(argument, to);
        to
    }

    fn argument(&mut self, argument: Argument, to: Slot) {
        match argument {
            Argument::Expression(id) => self.leave_gap(id, to),
            Argument::Dictionary(dictionary) => {
                self.scoped(self.span, |this| this.dictionary(dictionary, Want::Slot(to)))
            }
            Argument::Constant(value) => self.load(value, Want::Slot(to)),
            Argument::Slot(from) => self.deliver(from, Want::Slot(to)),
        }
    }

    fn is_inert_argument(&self, argument: Argument) -> bool {
        !matches!(argument, Argument::Expression(id) if !self.is_inert(id, 3))
    }

    /// Whether evaluating the expression surely does nothing but give its value.
    fn is_inert(&self, id: ExprId, depth: usize) -> bool {
        let mut is_inert = match &self.core[id].kind {
            ExprKind::Literal(_) | ExprKind::Fn { .. } => return true,
            ExprKind::Variable(_) => {
                let Some(home) = self.resolution.variable(id).map(|binder| self.home(binder)) else {
                    return false;
                };
                let has_dictionaries =
                    self.typed.is_some_and(|typed| typed.dictionary_arguments(id).next().is_some());
                return !has_dictionaries && !home.is_pending && !matches!(home.place, Place::Unavailable(_));
            }
            ExprKind::Constructor { .. } | ExprKind::Tuple(_) | ExprKind::List { .. } => true,
            ExprKind::Field { .. } | ExprKind::Negate(_) => self.typed.is_some(),
            ExprKind::Binary { rest, .. } => {
                let is_total =
                    |link: &(_, _)| matches!(link.0, Operator::Add | Operator::Subtract | Operator::Multiply);
                self.typed.is_some() && rest.iter().all(is_total)
            }
            _ => false,
        };
        self.core[id]
            .kind
            .for_each_child(|child| is_inert = is_inert && depth > 0 && self.is_inert(child, depth - 1));
        is_inert
    }

    /// Calls a builtin of one argument that the compiler itself needs.
    pub(super) fn builtin(&mut self, name: &str, argument: Slot, want: Want) {
        let builtin = BuiltinId::named(name).expect("the compiler's own builtins exist");
        self.produce(want, |to| Instruction::Builtin {
            to,
            builtin,
            shortcut: None,
            arguments: [argument, 0, 0],
        });
    }
}

/// The first slots, filled up with slot 0, which is always safe to read.
fn padded<const N: usize>(slots: &[Slot]) -> [Slot; N] {
    std::array::from_fn(|index| slots.get(index).copied().unwrap_or(0))
}
