//! Whole programs: data types first, then each declaration in order.

use tarn_desugar::*;
use tarn_syntax::{FileId, Span};

use super::annotations::Variables;
use super::typed::{DataTypes, Site};
use super::{Checker, Reason, TypeError};
use crate::{Class, DataId, Head, ImplId, Step, Type};

impl Checker<'_> {
    pub(super) fn program(&mut self, program: &Program) {
        self.data_types();
        if let Some(span) = self.resolution.mentions_top_or_bot.filter(|_| !self.has_subtyping()) {
            self.report(span, TypeError::NeedsSubtyping);
        }
        for Declaration { kind, span } in program.all_declarations() {
            self.out.types.trace.is_on = self.records && span.file == FileId::MAIN;
            match kind {
                DeclarationKind::Let(binding) => self.binding(binding),
                DeclarationKind::Extern { binder, annotation } => self.declaration(*span, |checker| {
                    checker.declare(*binder, *annotation, &mut Variables::default())
                }),
                DeclarationKind::Trait(declared) => {
                    self.declaration(*span, |checker| checker.trait_declaration(declared))
                }
                DeclarationKind::Impl(declared) => {
                    self.declaration(*span, |checker| checker.impl_declaration(declared))
                }
                _ => {}
            }
        }
        self.out.types.trace.is_on = self.records;
        self.out.result = program.result.map_or(Type::UNIT, |result| self.infer(result));
        self.solve_constraints();
        self.out.types.trace.is_on = false;
    }

    fn declaration(&mut self, span: Span, check: impl FnOnce(&mut Self)) {
        self.record(Step::EnterBinding(span));
        check(self);
        self.record(Step::LeaveBinding);
    }

    pub(super) fn give_up(&mut self, span: Span) {
        self.report(span, TypeError::TooLarge);
        self.has_given_up = true;
    }

    fn data_types(&mut self) {
        let all = self.resolution.data.iter().map(|(id, _)| id);
        let fresh: Vec<DataId> = all.filter(|&id| !self.out.data.contains_idx(id)).collect();
        for &id in &fresh {
            let data = &self.resolution[id];
            let parameters: Box<[Type]> = data.parameters.iter().map(|_| self.out.types.generic()).collect();
            let mut variables = data.parameters.iter().copied().zip(parameters.iter().copied()).collect();
            let members = data
                .members
                .iter()
                .map(|it| Some(self.written_type(it.annotation?, &mut variables)))
                .collect();
            self.out.data.insert(id, DataTypes { parameters, members });
        }
        self.find_variances(&fresh);
    }

    /// Gives a variable the type that is written for it, with every type variable quantified.
    fn declare(&mut self, binder: BinderId, annotation: TypeExprId, variables: &mut Variables) {
        self.out.types.level += 1;
        let ty = self.written_type(annotation, variables);
        self.out.types.level -= 1;
        self.assume(binder, ty);
        self.out.types.generalize(ty);
    }

    /// Each method has the scheme `∀α. Trait α ⇒ T`. A default is checked as a `let` would be, and
    /// must fit only the impls that use it.
    fn trait_declaration(&mut self, declared: &TraitDeclaration) {
        let (id, parameter) = (self.resolution.trait_of(declared), self.out.types.generic());
        for method in &declared.methods {
            self.declare(
                method.binder,
                method.annotation,
                &mut [(declared.parameter.name, parameter)].into_iter().collect(),
            );
            self.out.constrain(method.binder, Class::Trait(id), parameter);
        }
        for default in declared.methods.iter().filter_map(|method| method.default) {
            let first_wanted = self.wanted.len();
            self.out.types.level += 1;
            let ty = self.infer(default.value);
            self.out.types.level -= 1;
            self.out.binders.insert(default.binder, ty);
            self.generalize(&[default], first_wanted);
        }
    }

    fn impl_declaration(&mut self, declared: &ImplDeclaration) {
        let (target, span) = (self.annotation(declared.target), self.core[declared.target].span);
        let Some(id) = self.resolution.impl_of(declared) else {
            return declared.methods.iter().for_each(|method| _ = self.infer(method.1));
        };
        let is_open = |head| {
            head == Head::Variable || [Type::TOP, Type::BOT].iter().any(|&ty| self.out.types.head(ty) == head)
        };
        if self.out.types.contains(target, is_open, |_| true) {
            self.report(span, TypeError::ImplNotConcrete);
        }
        self.add_impl(id, target);
        self.methods(id, target);
    }

    fn methods(&mut self, id: ImplId, target: Type) {
        let declared = &self.resolution.impls[id];
        let methods = &self.resolution.traits[declared.of_trait].methods;
        let instance = self.out.types.make(Head::Tuple, &[target]);
        for (index, (method, body)) in methods.iter().zip(&declared.methods).enumerate() {
            let parameter: Vec<Type> =
                self.out.constraints(method.binder).map(|(_, parameter)| parameter).collect();
            let expected =
                self.out.types.substitute(self.out.type_of_binder(method.binder), &parameter, instance);
            match (body, method.default) {
                (Some(body), _) => {
                    self.expect_floats(*body, expected);
                    self.check(*body, expected, Reason::Method(method.binder));
                }
                (None, Some(default)) => {
                    let span = self.core[declared.target].span;
                    let found = self.instantiate_at(default.binder, Site::Default(id, index), span);
                    self.equate(span, found, expected, Reason::Default(method.binder));
                }
                (None, None) => {}
            }
        }
    }

    /// Expected types do not flow into functions, with this one exception: in `impl Num float`,
    /// `fn x -> x + x` adds floats.
    fn expect_floats(&mut self, mut function: ExprId, mut expected: Type) {
        self.float_parameters.clear();
        while let ExprKind::Fn { parameter, body, .. } = self.core[function].kind
            && let (Head::Arrow, &[taken, given]) = self.out.types.view(expected)
        {
            self.float_parameters.extend((self.out.types.resolve(taken) == Type::FLOAT).then_some(parameter));
            (function, expected) = (body, given);
        }
    }
}
