//! Type inference: Hindley–Milner, by algorithm J, with subsumption as a setting.
//!
//! Each rule of the language is one function or match arm, with the rule drawn above it. They share
//! two helpers, `fit` and `merge`, which unify in Mere's own discipline and take subtypes and joins
//! in the other. After an error the checker carries on with [`Type::ERROR`].

mod annotations;
mod bindings;
mod constraints;
mod data;
mod declarations;
mod expressions;
mod hints;
mod messages;
mod mismatches;
mod patterns;
mod regions;
mod typed;
mod variance;

use rustc_hash::FxHashMap;
use tarn_desugar::{BinderId, Core, ExprId, Name, Program};
use tarn_syntax::{FileId, Span};

use self::constraints::Wanted;
pub use self::constraints::{Class, Dictionary, DictionaryId};
use self::messages::TypeError;
use self::mismatches::{Mismatch, Reason};
pub use self::typed::Typed;
use crate::{ImplId, Prelude, Resolution, Step, TraitId, Type, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discipline {
    /// Types that meet must be equal.
    Inference,
    /// A subtype will do, and branches have the join of their types.
    Subtyping,
}

pub fn infer(core: &Core, program: &Program, resolution: &Resolution, discipline: Discipline) -> Typed {
    Prelude::get().typed.clone().extend(core, program, resolution, discipline, false)
}

/// The same answers as [`infer`], and [`Typed::steps`] for the document's own declarations.
pub fn infer_with_trace(
    core: &Core,
    program: &Program,
    resolution: &Resolution,
    discipline: Discipline,
) -> Typed {
    Prelude::get().typed.clone().extend(core, program, resolution, discipline, true)
}

impl Typed {
    pub(crate) fn of_prelude(core: &Core, program: &Program, resolution: &Resolution) -> Typed {
        let empty = Typed::new(Types::new(Span { file: FileId::PRELUDE, from: 0, to: 0 }));
        let mut typed = empty.extend(core, program, resolution, Discipline::Inference, false);
        typed.constrain_builtins(|name| resolution.global(core, name));
        typed.allocators = regions::ALLOCATORS.map(|name| resolution.global(core, name)).to_vec();
        typed
    }

    fn extend(
        mut self,
        core: &Core,
        program: &Program,
        resolution: &Resolution,
        discipline: Discipline,
        records: bool,
    ) -> Typed {
        self.discipline = discipline;
        let mut checker = Checker {
            core,
            resolution,
            out: self,
            records,
            regions: Vec::new(),
            wanted: Vec::new(),
            recursive_uses: FxHashMap::default(),
            impls: FxHashMap::default(),
            impl_count: 0,
            float_parameters: Vec::new(),
            has_given_up: false,
        };
        checker.program(program);
        checker.out
    }
}

struct Checker<'a> {
    core: &'a Core,
    resolution: &'a Resolution,
    out: Typed,
    records: bool,
    /// The `region` blocks around the current expression, outermost first.
    regions: Vec<Name>,
    /// Constraints that are neither met nor quantified yet.
    wanted: Vec<Wanted>,
    /// For each variable of the `let rec` groups being checked, its uses so far.
    recursive_uses: FxHashMap<BinderId, Vec<ExprId>>,
    /// The impls declared so far, with their types and how many came before each.
    impls: FxHashMap<TraitId, Vec<(Type, ImplId, u32)>>,
    impl_count: u32,
    /// The parameters of the method being checked that its trait makes floats.
    float_parameters: Vec<BinderId>,
    /// Whether a limit on types has been reported.
    has_given_up: bool,
}

impl Checker<'_> {
    fn has_subtyping(&self) -> bool {
        self.out.discipline == Discipline::Subtyping
    }

    fn record(&mut self, step: Step) {
        self.out.types.trace.record(step);
    }

    fn report(&mut self, span: Span, error: TypeError) {
        let is_repeat = self.out.diagnostics.last().is_some_and(|last| last.span == span && last.is_error());
        if crate::wording::has_room(&self.out.diagnostics) && !self.has_given_up && !is_repeat {
            let diagnostic = self.describe(span, error);
            if diagnostic.is_error() {
                self.record(Step::Fail(self.out.diagnostics.len() as u32));
            }
            crate::wording::add(&mut self.out.diagnostics, diagnostic);
        }
    }

    fn assume(&mut self, binder: BinderId, ty: Type) {
        self.out.binders.insert(binder, ty);
        self.record(Step::Assume(binder, ty));
    }

    /// Requires two types to be equal in either discipline. `span` has the type `found`.
    fn equate(&mut self, span: Span, found: Type, expected: Type, reason: Reason) -> bool {
        self.out.types.site = span;
        let Err(clash) = self.out.types.unify(found, expected) else { return true };
        self.report(span, TypeError::Mismatch(Mismatch { subject: None, found, expected, clash, reason }));
        false
    }

    /// Uses an expression, whose type is known, where `expected` is wanted.
    ///
    /// ```text
    /// Γ ⊢ e : S    S <: T
    /// ─────────────────── Sub
    ///      Γ ⊢ e : T
    /// ```
    fn fit(&mut self, id: ExprId, expected: Type, reason: Reason) -> bool {
        let (found, span) = (self.out.type_of(id), self.core[id].span);
        let types = &mut self.out.types;
        types.site = span;
        let outcome = match self.out.discipline {
            Discipline::Inference => types.unify(found, expected),
            Discipline::Subtyping => types.subtype(found, expected),
        };
        match outcome {
            Ok(()) if self.has_subtyping() && !self.out.types.equal(found, expected) => {
                self.out.coercions.insert(id, expected);
                self.record(Step::Subsume(id, expected));
            }
            Ok(()) => {}
            Err(clash) => self.report(
                span,
                TypeError::Mismatch(Mismatch { subject: Some(id), found, expected, clash, reason }),
            ),
        }
        outcome.is_ok()
    }

    /// Infers an expression's type, and fits it to `expected`.
    fn check(&mut self, id: ExprId, expected: Type, reason: Reason) -> bool {
        self.infer(id);
        self.fit(id, expected, reason)
    }

    /// Infers one more of several branches, and gives the type that they have so far.
    fn merge(&mut self, so_far: Option<Type>, branch: ExprId, reason: Reason) -> Type {
        let found = self.infer(branch);
        let Some(so_far) = so_far else { return found };
        if !self.has_subtyping() {
            self.fit(branch, so_far, reason);
            return so_far;
        }
        self.join(branch, found, so_far, reason)
    }

    fn join(&mut self, branch: ExprId, found: Type, so_far: Type, reason: Reason) -> Type {
        let span = self.core[branch].span;
        self.out.types.site = span;
        self.out.types.join(so_far, found).unwrap_or_else(|clash| {
            self.report(
                span,
                TypeError::Mismatch(Mismatch {
                    subject: Some(branch),
                    found,
                    expected: so_far,
                    clash,
                    reason,
                }),
            );
            Type::ERROR
        })
    }

    /// After the last `merge`, lifts each branch to the join.
    fn settle(
        &mut self,
        whole: ExprId,
        branches: impl Iterator<Item = ExprId> + Clone,
        joined: Type,
        reason: Reason,
    ) {
        if !self.has_subtyping() || joined == Type::ERROR {
            return;
        }
        let has_top = |types: &Types, ty| types.contains(ty, |head| head == types.head(Type::TOP), |_| true);
        if has_top(&self.out.types, joined)
            && !branches.clone().any(|branch| has_top(&self.out.types, self.out.type_of(branch)))
        {
            self.report(self.core[whole].span, TypeError::JoinIsTop(joined));
        }
        for branch in branches {
            self.fit(branch, joined, reason);
        }
    }
}
