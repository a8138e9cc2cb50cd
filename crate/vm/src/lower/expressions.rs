//! One arm for each kind of expression, then operators and conditions.

use tarn_desugar::{BinderId, Branch, Definition, ExprId, ExprKind, Literal, match_apart};
use tarn_semantics::Prelude;
use tarn_syntax::Operator;

use super::builder::Label;
use super::variables::Place;
use super::{Lowerer, Want};
use crate::ir::{Instruction, Slot, Test, constructor_tag};
use crate::value::{Kind, Value};

type Link = (Operator, ExprId);

impl Lowerer<'_> {
    #[inline(always)]
    pub(super) fn expression(&mut self, id: ExprId, want: Want) {
        if self.has_coercion(id) { self.coerced(id, want) } else { self.uncoerced(id, want) }
    }

    #[inline(never)]
    fn has_coercion(&self, id: ExprId) -> bool {
        self.typed.is_some_and(|typed| typed.coercion(id).is_some())
    }

    #[inline(never)]
    fn coerced(&mut self, id: ExprId, want: Want) {
        let Some(coercion) = self.coercion_of(id) else { return self.uncoerced(id, want) };
        self.scoped(self.core[id].span, |this| {
            let slot = this.fresh();
            this.uncoerced(id, Want::Slot(slot));
            this.coerce(coercion, Some(slot), want);
        });
    }

    /// A slot with the expression's value: a variable's own, or else a new one.
    pub(super) fn operand(&mut self, id: ExprId) -> Slot {
        let slot = self.slot_of_variable(id).unwrap_or_else(|| self.fresh());
        self.expression(id, Want::Slot(slot));
        slot
    }

    /// A plain loop, because an iterator's frames would add up over nested values.
    pub(super) fn operands(&mut self, ids: impl Iterator<Item = ExprId>) -> Vec<Slot> {
        let mut slots = Vec::new();
        for id in ids {
            slots.push(self.operand(id));
        }
        slots
    }

    /// The slot that already holds the expression's value, if it is just a local variable.
    pub(super) fn slot_of_variable(&mut self, id: ExprId) -> Option<Slot> {
        let slot = self.own_slot(self.resolution.variable(id)?.into())?;
        let has_dictionaries =
            self.typed.is_some_and(|typed| typed.dictionary_arguments(id).next().is_some());
        self.plain(id).filter(|_| !has_dictionaries).map(|_| slot)
    }

    #[inline(always)]
    pub(super) fn uncoerced(&mut self, id: ExprId, want: Want) {
        let outer = self.open_scope(self.core[id].span);
        match_apart! { |this = self, id: ExprId, want: Want| &this.core[id].kind;
            ExprKind::Error => unreachable!("a program with errors is not lowered"),
            ExprKind::Literal(literal) => {
                let value = this.literal(literal);
                this.load(value, want);
            },
            ExprKind::Variable(_) | ExprKind::Apply { .. } => this.application(id, want),
            ExprKind::Fn { .. } => this.anonymous_function(id, want),
            ExprKind::Constructor { payload, .. } => this.constructor(id, *payload, want),
            ExprKind::Tuple(items) => this.block(Kind::Tuple.into(), items, want),
            ExprKind::List { items, tail } => this.list(id, items, *tail, want),
            ExprKind::Record { fields, .. } => this.record(id, fields, want),
            ExprKind::Update { record, fields } => this.update(*record, fields, want),
            ExprKind::Field { record, field } => this.field(*record, field.name, want),
            ExprKind::Negate(operand) => match this.small_int(id) {
                Some(number) => this.load(Value::int(number.into()), want),
                None => {
                    let a = this.operand(*operand);
                    this.produce(want, |to| Instruction::Negate { to, a });
                }
            },
            ExprKind::Binary { first, rest } => match rest[0].0 {
                Operator::And | Operator::Or => this.logic(*first, rest, want),
                _ => this.chain(*first, rest, want),
            },
            ExprKind::Let { bindings, body } => {
                for binding in bindings {
                    this.binding(binding, false);
                }
                this.expression(*body, want);
            },
            ExprKind::If { branches, otherwise } => this.conditional(branches, *otherwise, want),
            ExprKind::Match { scrutinee, arms } => this.match_expression(*scrutinee, arms, want),
            ExprKind::With { resource, body } => this.with(*resource, *body, want),
            ExprKind::Region { state: Some(state), body, .. } => this.region_loop(*state, *body, want),
            // The collector frees memory, so regions and borrows leave no trace.
            ExprKind::Region { body: value, .. }
            | ExprKind::Borrow { value, .. }
            | ExprKind::Annotated { value, .. } => {
                this.expression(*value, want);
            },
            ExprKind::Pack { value, .. } => this.pack(id, *value, want),
        }
        self.close_scope(outer);
    }

    fn literal(&mut self, literal: &Literal) -> Value {
        match literal {
            Literal::Unit => Value::UNIT,
            Literal::Bool(truth) => Value::bool(*truth),
            Literal::Int(number) => Value::int(*number),
            Literal::Float(number) => self.out.module.constants.new_float(*number),
            Literal::Str(text) => self.out.module.constants.new_string(text.as_bytes()),
        }
    }

    /// A literal, perhaps negated, that fits in an instruction.
    fn small_int(&self, id: ExprId) -> Option<i32> {
        let literal = |id: ExprId| match self.core[id].kind {
            ExprKind::Literal(Literal::Int(number)) => i32::try_from(number).ok(),
            _ => None,
        };
        match self.core[id].kind {
            ExprKind::Negate(operand) => literal(operand)?.checked_neg(),
            _ => literal(id),
        }
    }

    fn chain(&mut self, first: ExprId, rest: &[Link], want: Want) {
        let (start, so_far) = (self.core[first].outer, (rest.len() > 1).then(|| self.fresh()));
        // `2 * x` becomes `x * 2`, since only the second operand can be a constant.
        let is_swapped =
            matches!(rest[0].0, Operator::Add | Operator::Multiply) && self.small_int(first).is_some();
        let mut a = self.operand(if is_swapped { rest[0].1 } else { first });
        for (index, &(operator, operand)) in rest.iter().enumerate() {
            let so_far = so_far.filter(|_| index + 1 < rest.len());
            let span = so_far.map_or(self.span, |_| start.until(self.core[operand].outer));
            let operand = if is_swapped && index == 0 { first } else { operand };
            self.scoped(span, |this| this.operation(a, operator, operand, so_far.map_or(want, Want::Slot)));
            a = so_far.unwrap_or(a);
        }
    }

    fn operation(&mut self, a: Slot, operator: Operator, operand: ExprId, want: Want) {
        use Instruction::*;
        match (operator, self.small_int(operand)) {
            (Operator::Add, Some(b)) => self.produce(want, |to| AddInt { to, a, b }),
            (Operator::Subtract, Some(b)) => self.produce(want, |to| SubtractInt { to, a, b }),
            (Operator::Multiply, Some(b)) => self.produce(want, |to| MultiplyInt { to, a, b }),
            (Operator::Divide, Some(b)) => self.produce(want, |to| DivideInt { to, a, b }),
            (Operator::Remainder, Some(b)) => self.produce(want, |to| RemainderInt { to, a, b }),
            _ => {
                let b = self.operand(operand);
                self.produce(want, |to| match (operator, Test::of(operator)) {
                    (_, Some(test)) => Compare { to, a, test, b },
                    (Operator::Add, _) => Add { to, a, b },
                    (Operator::Subtract, _) => Subtract { to, a, b },
                    (Operator::Multiply, _) => Multiply { to, a, b },
                    (Operator::Divide, _) => Divide { to, a, b },
                    (Operator::Remainder, _) => Remainder { to, a, b },
                    _ => Concat { to, a, b },
                });
            }
        }
    }

    /// The last operand gives the value itself, so a call there is a tail call. Anything else there has
    /// its tag checked, if types have not vouched for it.
    fn logic(&mut self, first: ExprId, rest: &[Link], want: Want) {
        let (decisive, last) = (rest[0].0 == Operator::Or, rest[rest.len() - 1].1);
        let (decided, end) = (self.label(), self.label());
        let leading = [first].into_iter().chain(rest.iter().map(|link| link.1)).take(rest.len());
        leading.for_each(|operand| self.branch(operand, decisive, decided));
        if self.typed.is_some()
            || matches!(self.core[last].kind, ExprKind::Apply { .. } | ExprKind::Binary { .. })
        {
            self.expression(last, want);
        } else {
            self.branch(last, decisive, decided);
            self.load(Value::bool(!decisive), want);
        }
        self.leave(end, want);
        self.place(decided);
        self.load(Value::bool(decisive), want);
        self.place(end);
    }

    /// Jumps if the condition's value is `is`, and otherwise goes on.
    #[inline(never)]
    pub(super) fn branch(&mut self, id: ExprId, is: bool, label: Label) {
        let target = label.0;
        self.scoped(self.core[id].span, |this| match this.plain(id) {
            Some(ExprKind::Binary { first, rest }) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                let (decisive, past) = (rest[0].0 == Operator::Or, this.label());
                let leading = [*first].into_iter().chain(rest.iter().map(|link| link.1)).take(rest.len());
                leading.for_each(|operand| {
                    this.branch(operand, decisive, if decisive == is { label } else { past })
                });
                this.branch(rest[rest.len() - 1].1, is, label);
                this.place(past);
            }
            Some(ExprKind::Binary { first, rest })
                if let [(operator, second)] = **rest
                    && let Some(test) = Test::of(operator) =>
            {
                let (a, test) = (this.operand(*first), if is { test } else { test.opposite() });
                let instruction = match this.small_int(second) {
                    Some(b) => Instruction::BranchInt { a, test, b, target },
                    None => Instruction::Branch { a, test, b: this.operand(second), target },
                };
                this.emit(instruction);
            }
            Some(ExprKind::Apply { function, arguments })
                if arguments.len() == 1 && this.is_negation(*function) =>
            {
                this.resolve(*function);
                this.branch(arguments[0], !is, label);
            }
            _ => {
                let condition = this.operand(id);
                this.emit(Instruction::JumpIf { condition, is, target });
            }
        });
    }

    fn is_negation(&self, function: ExprId) -> bool {
        let place = self.resolution.variable(function).map(|binder| self.home(binder).place);
        matches!(place, Some(Place::Builtin(builtin, _)) if builtin.get().name == "not")
    }

    fn conditional(&mut self, branches: &[Branch], otherwise: ExprId, want: Want) {
        let end = self.label();
        for branch in branches {
            let next = self.label();
            self.branch(branch.condition, false, next);
            self.expression(branch.body, want);
            self.leave(end, want);
            self.place(next);
        }
        self.expression(otherwise, want);
        self.place(end);
    }

    fn with(&mut self, Definition { binder, value }: Definition, body: ExprId, want: Want) {
        let (reserved, resource) = (self.here(), self.fresh());
        self.expression(value, Want::Slot(resource));
        self.bind_slot(binder, resource, reserved);
        let (result, close) = (self.operand(body), self.fresh());
        self.builtin("_closer", resource, Want::Slot(close));
        let unit = self.constant(Value::UNIT);
        self.apply(close, &[unit], Want::Slot(close));
        self.deliver(result, want);
    }

    /// The state is `None` at first, then `Some` of what each turn gives to `Continue`.
    fn region_loop(&mut self, state: BinderId, body: ExprId, want: Want) {
        let module = &self.out.module;
        let (none, some) = (constructor_tag(module.known.none), constructor_tag(module.known.some));
        let done = constructor_tag(self.data_type(Prelude::get().data("region_flow")).shapes.end - 1);
        let (reserved, slot) = (self.here(), self.constant(none.alone()));
        self.bind_slot(state, slot, reserved);
        let (again, end) = (self.label(), self.label());
        self.place(again);
        let flow = self.operand(body);
        let carried = self.temporary(|to| Instruction::Select { to, from: flow, index: 0 });
        self.emit(Instruction::BranchTag { subject: flow, is: true, tag: done, target: end.0 });
        self.build(some, &[carried], Want::Slot(slot));
        self.jump(again);
        self.place(end);
        self.deliver(carried, want);
    }
}
