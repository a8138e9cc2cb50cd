//! The typing rules for `let` and `let rec`, where polymorphism comes from.

use tarn_desugar::*;

use super::{Checker, Reason};
use crate::{Step, Type};

impl Checker<'_> {
    #[inline(always)]
    pub(super) fn binding(&mut self, binding: &Binding) {
        apart(|| self.record(Step::EnterBinding(binding.span)));
        match &binding.kind {
            BindingKind::Plain { pattern, value } => self.plain_binding(*pattern, *value),
            BindingKind::Recursive(group) => self.recursive_group(group),
        }
        apart(|| self.conclude_binding(binding));
    }

    fn conclude_binding(&mut self, binding: &Binding) {
        if self.out.types.is_exhausted {
            self.give_up(binding.span);
        }
        self.record(Step::LeaveBinding);
    }

    /// ```text
    /// Γ ⊢ e : S    Γ, x : ∀α. S ⊢ body : T    α not free in Γ
    /// ─────────────────────────────────────────────────────── Let
    ///               Γ ⊢ let x = e in body : T
    /// ```
    #[inline(never)]
    fn plain_binding(&mut self, pattern: PatternId, value: ExprId) {
        let first_wanted = self.wanted.len();
        self.out.types.level += 1;
        let ty = self.infer(value);
        apart(|| self.pattern(pattern, ty, Reason::Pattern { scrutinee: value, within: None }));
        self.out.types.level -= 1;
        apart(|| self.generalize_pattern(pattern, value, first_wanted));
    }

    fn generalize_pattern(&mut self, pattern: PatternId, value: ExprId, first_wanted: usize) {
        match self.core[pattern].kind {
            PatternKind::Wildcard => {}
            PatternKind::Variable(binder) => self.generalize(&[Definition { binder, value }], first_wanted),
            _ => {
                // Only a plain variable can take dictionaries.
                self.wanted[first_wanted..].iter().for_each(|wanted| self.out.types.pin(wanted.ty));
                if !self.is_value(value) {
                    self.out.types.restrict(self.out.type_of(value));
                }
                self.core.for_each_binder(pattern, &mut |binder| {
                    self.out.types.generalize(self.out.type_of_binder(binder))
                });
            }
        }
    }

    /// ```text
    /// Γ, f : S ⊢ e : S    Γ, f : ∀α. S ⊢ body : T    α not free in Γ
    /// ────────────────────────────────────────────────────────────── LetRec
    ///                Γ ⊢ let rec f = e in body : T
    /// ```
    #[inline(never)]
    fn recursive_group(&mut self, group: &[Definition]) {
        let first_wanted = self.wanted.len();
        self.out.types.level += 1;
        apart(|| group.iter().for_each(|definition| self.assume_recursive(definition)));
        for &Definition { binder, value } in group {
            self.check(value, self.out.type_of_binder(binder), Reason::Recursive(binder));
        }
        self.out.types.level -= 1;
        apart(|| self.generalize(group, first_wanted));
    }

    fn assume_recursive(&mut self, definition: &Definition) {
        let ty = match self.has_subtyping() {
            true => self.written_shape(definition.value),
            false => self.out.types.fresh(),
        };
        self.assume(definition.binder, ty);
        self.watch_uses(definition.binder);
    }

    /// The arrows and annotations that a definition shows. With subtyping, a recursive call must not
    /// be what fixes a parameter that has an annotation.
    fn written_shape(&mut self, value: ExprId) -> Type {
        match self.core[value].kind {
            ExprKind::Fn { annotation, body, .. } => {
                let (parameter, result) = (self.parameter_type(annotation), self.written_shape(body));
                self.out.types.arrow(parameter, result)
            }
            ExprKind::Annotated { annotation, .. } => self.annotation(annotation),
            _ => self.out.types.fresh(),
        }
    }

    /// Turns the types of definitions that were checked one level deeper into schemes.
    pub(super) fn generalize(&mut self, group: &[Definition], first_wanted: usize) {
        for definition in group {
            if !self.is_value(definition.value) {
                self.out.types.restrict(self.out.type_of_binder(definition.binder));
            }
        }
        for definition in group {
            self.out.types.generalize(self.out.type_of_binder(definition.binder));
        }
        self.quantify_constraints(group, first_wanted);
    }

    /// Whether evaluating the expression can make no mutable state that its value holds on to.
    fn is_value(&self, id: ExprId) -> bool {
        match &self.core[id].kind {
            ExprKind::Fn { .. } | ExprKind::Negate(_) | ExprKind::Binary { .. } => true,
            ExprKind::Apply { .. } | ExprKind::With { .. } | ExprKind::Region { state: Some(_), .. } => false,
            other => {
                let mut all_are_values = true;
                other.for_each_child(|child| all_are_values = all_are_values && self.is_value(child));
                all_are_values
            }
        }
    }
}
