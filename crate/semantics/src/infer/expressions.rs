//! The typing rules for the λ-calculus at the heart of Mere, its operators and its branches.

use tarn_desugar::*;
use tarn_syntax::{Level, Operator};

use super::{Checker, Reason, TypeError};
use crate::{Class, Head, Step, Type};

impl Checker<'_> {
    #[inline(always)]
    pub(super) fn infer(&mut self, id: ExprId) -> Type {
        self.begin(id);
        let ty = match_apart! { |this = self, id: ExprId| &this.core[id].kind;
            ExprKind::Error => Type::ERROR,
            ExprKind::Literal(literal) => literal_type(literal),
            ExprKind::Variable(_) => this.variable(id),
            ExprKind::Fn { parameter, annotation, body } => this.function(*parameter, *annotation, *body),
            ExprKind::Apply { function, arguments } => this.application(id, *function, arguments),
            ExprKind::Let { bindings, body } => {
                for binding in bindings {
                    this.binding(binding);
                }
                this.infer(*body)
            },
            ExprKind::If { branches, otherwise } => this.conditional(id, branches, *otherwise),
            ExprKind::Match { scrutinee, arms } => this.match_expression(id, *scrutinee, arms),
            ExprKind::Annotated { value, annotation } => this.annotated(*value, *annotation),
            ExprKind::Negate(operand) => this.negation(*operand),
            ExprKind::Binary { first, rest } => this.operators(id, *first, rest),
            ExprKind::Tuple(items) => this.tuple(items),
            ExprKind::Constructor { payload, .. } => this.constructor(id, *payload),
            ExprKind::List { items, tail } => this.list(id, items, *tail),
            ExprKind::Record { fields, .. } => this.record_literal(id, fields),
            ExprKind::Update { record, fields } => this.update(*record, fields),
            ExprKind::Field { record, field } => this.field(*record, *field),
            ExprKind::With { resource, body } => this.with(*resource, *body),
            ExprKind::Region { region, state, body } => this.region(region.name, *state, *body),
            ExprKind::Borrow { mode, region, value } => this.borrow(*mode, region.name, *value),
            ExprKind::Pack { value, .. } => this.pack(id, *value),
        };
        self.conclude(id, ty)
    }

    #[inline(never)]
    fn begin(&mut self, id: ExprId) {
        self.record(Step::Enter(id));
        self.out.types.nesting += 1;
    }

    #[inline(never)]
    fn conclude(&mut self, id: ExprId, ty: Type) -> Type {
        self.out.types.nesting -= 1;
        self.out.expressions.set(id, ty);
        if self.out.types.is_exhausted {
            self.give_up(self.core[id].span);
        }
        self.record(Step::Leave(id, ty));
        ty
    }

    /// ```text
    /// x : ∀α. T ∈ Γ    β fresh
    /// ──────────────────────── Var
    ///    Γ ⊢ x : T[β/α]
    /// ```
    fn variable(&mut self, id: ExprId) -> Type {
        let Some(binder) = self.resolution.variable(id) else { return Type::ERROR };
        let scheme = self.out.type_of_binder(binder);
        if !self.out.types.is_generic(scheme) && !self.may_need_dictionaries() {
            return scheme;
        }
        let instance = self.instantiate(binder, id);
        if self.out.types.is_generic(scheme) {
            self.record(Step::Instantiate(binder, instance));
        }
        instance
    }

    /// ```text
    ///     Γ, x : S ⊢ e : T
    /// ───────────────────────── Fn
    /// Γ ⊢ fn x: S -> e : S -> T
    /// ```
    fn function(&mut self, parameter: BinderId, annotation: Option<TypeExprId>, body: ExprId) -> Type {
        let parameter_type = self.parameter_type(annotation);
        self.assume(parameter, parameter_type);
        let result = self.infer(body);
        self.out.types.arrow(parameter_type, result)
    }

    pub(super) fn parameter_type(&mut self, annotation: Option<TypeExprId>) -> Type {
        match annotation {
            Some(annotation) => self.annotation(annotation),
            None => self.out.types.fresh(),
        }
    }

    /// ```text
    /// Γ ⊢ f : S -> T    Γ ⊢ e : S
    /// ─────────────────────────── App
    ///        Γ ⊢ f e : T
    /// ```
    fn application(&mut self, call: ExprId, function: ExprId, arguments: &[ExprId]) -> Type {
        let mut ty = self.infer(function);
        for (index, &argument) in arguments.iter().enumerate() {
            if index > 0 {
                self.record(Step::Partial(ty));
            }
            self.infer(argument);
            ty = apart(|| self.apply(call, index, ty, argument));
        }
        apart(|| self.allocate_in_region(function, ty));
        ty
    }

    /// Applies a `function` to the argument at `index` of `call`.
    fn apply(&mut self, call: ExprId, index: usize, function: Type, argument: ExprId) -> Type {
        let reason = Reason::Argument { call, index };
        match self.out.types.view(function) {
            (Head::Arrow, &[parameter, result]) => {
                // The arguments after a wrong one are likely to be wrong for the same cause.
                if self.fit(argument, parameter, reason) { result } else { Type::ERROR }
            }
            (Head::Variable, _) => {
                let result = self.out.types.fresh();
                let wanted = self.out.types.arrow(self.out.type_of(argument), result);
                self.equate(self.core[call].span, function, wanted, reason);
                result
            }
            (Head::Error, _) => Type::ERROR,
            _ if self.out.type_of(argument) == Type::ERROR => Type::ERROR,
            _ if self.is_bottom(function) => Type::BOT,
            _ => {
                let error = TypeError::NotAFunction { call, index, found: function };
                self.report(self.core[argument].outer, error);
                Type::ERROR
            }
        }
    }

    /// ```text
    /// Γ ⊢ c : bool    Γ ⊢ a : S    Γ ⊢ b : T
    /// ────────────────────────────────────── If
    ///    Γ ⊢ if c then a else b : S ⊔ T
    /// ```
    fn conditional(&mut self, id: ExprId, branches: &[Branch], otherwise: ExprId) -> Type {
        let lacks_else = self.core[otherwise].origin == Origin::Generated(Sugar::NoElse);
        let reason = Reason::Branch { first: branches[0].body };
        let mut joined = None;
        for branch in branches {
            self.check(branch.condition, Type::BOOL, Reason::Condition);
            if lacks_else {
                self.check(branch.body, Type::UNIT, Reason::NoElse);
            } else {
                joined = Some(self.merge(joined, branch.body, reason));
            }
        }
        let joined = self.merge(joined, otherwise, reason);
        if !lacks_else {
            self.lift_branches(
                id,
                branches.iter().map(|branch| branch.body).chain([otherwise]),
                joined,
                reason,
            );
        }
        joined
    }

    /// ```text
    /// Γ ⊢ e : S    pᵢ : S ⇒ Δᵢ    Γ, Δᵢ ⊢ gᵢ : bool    Γ, Δᵢ ⊢ eᵢ : Tᵢ
    /// ──────────────────────────────────────────────────────────────── Match
    ///       Γ ⊢ match e with pᵢ when gᵢ -> eᵢ : T₁ ⊔ … ⊔ Tₙ
    /// ```
    fn match_expression(&mut self, id: ExprId, scrutinee: ExprId, arms: &[Arm]) -> Type {
        let scrutinee_type = self.infer(scrutinee);
        // An arm that desugaring made is never joined: a missing `else` is `()`, and `?` passes a failure on.
        let generated = arms.iter().find(|arm| self.core[arm.body].origin.is_generated());
        let reason = match generated.and_then(|arm| self.core[arm.body].origin.sugar()) {
            Some(Sugar::NoElse) => Reason::NoElse,
            Some(_) => Reason::AfterTry,
            None => Reason::Arm { first: arms[0].body },
        };
        let mut joined = matches!(reason, Reason::NoElse).then_some(Type::UNIT);
        for arm in arms {
            self.pattern(arm.pattern, scrutinee_type, Reason::Pattern { scrutinee, within: Some(id) });
            if let Some(guard) = arm.guard {
                self.check(guard, Type::BOOL, Reason::Condition);
            }
            match joined.filter(|_| generated.is_some()) {
                Some(expected) => _ = self.check(arm.body, expected, reason),
                None => joined = Some(self.merge(joined, arm.body, reason)),
            }
        }
        let joined = joined.expect("a match has an arm");
        if generated.is_none() {
            self.lift_branches(id, arms.iter().map(|arm| arm.body), joined, reason);
        }
        joined
    }

    /// ```text
    ///    Γ ⊢ e : T
    /// ─────────────── Annot
    /// Γ ⊢ (e : T) : T
    /// ```
    fn annotated(&mut self, value: ExprId, annotation: TypeExprId) -> Type {
        self.infer(value);
        let ty = self.annotation(annotation);
        self.fit(value, ty, Reason::Annotation(annotation));
        ty
    }

    /// ```text
    /// Γ ⊢ e : N    N is int or float
    /// ────────────────────────────── Neg
    ///          Γ ⊢ -e : N
    /// ```
    fn negation(&mut self, operand: ExprId) -> Type {
        let found = self.infer(operand);
        let number = self.number_type(operand, [found, found]);
        self.fit(operand, number, Reason::Negation);
        number
    }

    /// Arithmetic is on floats if an operand is already known to be one, and otherwise on ints. Only in
    /// a method can it stay open, until the method meets the type that its trait declares.
    fn number_type(&mut self, operation: ExprId, operands: [Type; 2]) -> Type {
        let operands = operands.map(|operand| self.out.types.resolve(operand));
        if self.is_in_method && operands.iter().all(|&ty| self.out.types.head(ty) == Head::Variable) {
            self.want(Class::Number, operands[0], self.core[operation].span, None);
            return operands[0];
        }
        [Type::FLOAT, Type::ERROR].into_iter().find(|it| operands.contains(it)).unwrap_or(Type::INT)
    }

    /// ```text
    /// Γ ⊢ a : T    Γ ⊢ b : T           Γ ⊢ a : T    Γ ⊢ b : T
    /// ────────────────────── Op        ────────────────────── Compare
    ///     Γ ⊢ a op b : T                  Γ ⊢ a < b : bool
    /// ```
    fn operators(&mut self, chain: ExprId, first: ExprId, rest: &[(Operator, ExprId)]) -> Type {
        let mut left = self.infer(first);
        for (index, &(operator, operand)) in rest.iter().enumerate() {
            if index > 0 {
                self.record(Step::Partial(left));
            }
            let right = self.infer(operand);
            let reason = Reason::Operand { chain, index };
            let wanted = match operator {
                _ if operator.level() == Level::Comparison => {
                    self.comparison(operator, first, operand, reason);
                    left = Type::BOOL;
                    continue;
                }
                Operator::And | Operator::Or => Type::BOOL,
                Operator::Concat => Type::STR,
                Operator::Remainder => Type::INT,
                _ => self.number_type(chain, [left, right]),
            };
            let left_fits = match index {
                0 => self.fit(first, wanted, reason),
                _ if left == wanted => true,
                _ => {
                    let span = self.core[chain].span.until(self.core[rest[index - 1].1].outer);
                    self.equate(span, left, wanted, reason)
                }
            };
            left = if left_fits && self.fit(operand, wanted, reason) { wanted } else { Type::ERROR };
        }
        left
    }

    fn comparison(&mut self, operator: Operator, left: ExprId, right: ExprId, reason: Reason) {
        let types = [left, right].map(|operand| self.out.type_of(operand));
        let whole = self.core[left].outer.until(self.core[right].outer);
        if types.iter().any(|&ty| self.is_bottom(ty))
            || !self.equate(self.core[right].span, types[1], types[0], reason)
        {
            return;
        }
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        if self.out.types.resolve(types[0]) == Type::TOP
            || is_equality && self.out.types.head(types[0]) == Head::Arrow
        {
            self.report(whole, TypeError::NotComparable(types[0]));
        }
    }

    pub(super) fn is_bottom(&self, ty: Type) -> bool {
        self.out.types.resolve(ty) == Type::BOT
    }
}

pub(super) fn literal_type(literal: &Literal) -> Type {
    match literal {
        Literal::Unit => Type::UNIT,
        Literal::Bool(_) => Type::BOOL,
        Literal::Int(_) => Type::INT,
        Literal::Float(_) => Type::FLOAT,
        Literal::Str(_) => Type::STR,
    }
}
