//! The checker's errors, and their wording.

use tarn_desugar::*;
use tarn_syntax::{Diagnostic, Level, Operator, Span};

use super::Checker;
use crate::types::{Clash, MAX_DEPTH, MAX_PARTS};
use crate::wording::{counted, listing};
use crate::{Constructor, DataId, Head, ImplId, TraitId, Type, TypePrinter};

/// Why one type was expected to fit another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    Argument {
        call: ExprId,
        index: usize,
    },
    /// Of the operator at `index` in a chain.
    Operand {
        chain: ExprId,
        index: usize,
    },
    Negation,
    Condition,
    Branch {
        first: ExprId,
    },
    Arm {
        first: ExprId,
    },
    NoElse,
    /// What follows a `let … ?`.
    AfterTry,
    Item {
        first: ExprId,
    },
    Tail,
    Payload(Constructor),
    Field(Name),
    Annotation(TypeExprId),
    Recursive(BinderId),
    /// `within` is the `match`, unless the pattern is a `let`'s.
    Pattern {
        scrutinee: ExprId,
        within: Option<ExprId>,
    },
    Alternative(BinderId),
    LoopBody,
    Method(BinderId),
    Default(BinderId),
    /// A step inside a rule, with nothing more to say.
    Inner,
}

pub(super) enum TypeError {
    /// `subject` is the expression that has the type `found`, if there is one.
    Mismatch {
        subject: Option<ExprId>,
        found: Type,
        expected: Type,
        clash: Clash,
        reason: Reason,
    },
    NotAFunction {
        call: ExprId,
        index: usize,
        found: Type,
    },
    NotARecord {
        record: ExprId,
        found: Type,
        field: Ident,
    },
    NoField(DataId, Ident),
    NotComparable(Type),
    NotListConstructors(Constructor),
    ViewOutsideRegion(DataId),
    NeedsSubtyping,
    JoinIsTop(Type),
    TooLarge,
    NoLength(Type),
    NotSend(Type),
    NoImpl {
        of_trait: TraitId,
        ty: Type,
        is_supertrait: bool,
    },
    Ambiguous(TraitId, Type),
    ImplTooLate(ImplId),
    ImplTwice(ImplId),
    ImplNotConcrete,
    NotObjectSafe(TraitId),
}

impl Checker<'_> {
    pub(super) fn printer(&self) -> TypePrinter<'_> {
        let mut printer = TypePrinter::new(self.core, self.resolution, &self.out);
        printer.max_parts = 40;
        printer
    }

    pub(super) fn describe(&mut self, span: Span, error: TypeError) -> Diagnostic {
        if let TypeError::Mismatch { subject, found, expected, clash, reason } = error {
            // The function that a `for` or a filter is wrapped in is no concern of the user's.
            if let Some(Expr {
                kind: ExprKind::Fn { body, .. },
                origin: Origin::Generated(Sugar::For | Sugar::Comprehension),
                ..
            }) = subject.map(|id| &self.core[id])
                && let (Head::Arrow, &[_, wanted]) = self.out.types.view(expected)
            {
                let [wanted, got] = [wanted, self.out.type_of(*body)].map(|ty| self.printer().print(ty));
                return Diagnostic::error(
                    self.core[*body].span,
                    format!("This must be `{wanted}`, but it is `{got}`."),
                );
            }
            let plain = self.mismatch(span, found, expected, clash, reason);
            return self.add_hint(plain, subject, found, expected, reason);
        }
        let (core, resolution) = (self.core, self.resolution);
        let at = |message: &str| Diagnostic::error(span, message);
        let show = |ty| self.printer().print(ty);
        let trait_name = |id: TraitId| &core[resolution.traits[id].name.name];
        let impl_span = |id: ImplId| core[resolution.impls[id].target].span;
        match error {
            TypeError::Mismatch { .. } => unreachable!("worded above"),
            TypeError::NotAFunction { call, index, found } => self.not_a_function(call, index, found),
            TypeError::NotARecord { record, found, field } => self.not_a_record(record, found, field),
            TypeError::NoField(record, field) => resolution.unknown_field(core, record, field),
            TypeError::NotComparable(ty) if self.out.types.head(ty) == Head::Arrow => {
                at(&format!("Functions cannot be compared, and these have the type `{}`.", show(ty)))
            }
            TypeError::NotComparable(_) => at("Nothing is known about a `top`, so it cannot be compared."),
            TypeError::NotListConstructors(cons) => {
                at("Lists are built from the latest `Cons` and `Nil`, and those do not make a list.")
                    .related(resolution[cons].name.span, "This should take an item and the rest of the list.")
            }
            TypeError::ViewOutsideRegion(view) => at(&format!(
                "`{}` is a view, so it can be built only inside `region R {{ … }}`.",
                &core[resolution[view].name.name]
            )),
            TypeError::NeedsSubtyping => at("`top` and `bot` are types only when subtyping is on."),
            TypeError::JoinIsTop(joined) => {
                let message =
                    format!("These branches differ, so all they have in common is `{}`.", show(joined));
                Diagnostic::warning(span, message + " Nothing can be done with a `top`.")
            }
            TypeError::TooLarge => at(&format!(
                "The types here grow past the limit of {MAX_PARTS} parts, or {MAX_DEPTH} levels deep. \
                 Each `let` that uses the one before it twice can double a type."
            )),
            TypeError::NoLength(ty) => at(&format!(
                "`len` measures strings, lists, tuples, vectors and maps, but not `{}`.",
                show(ty)
            )),
            TypeError::NotSend(ty) => at(&format!(
                "`{}` cannot go to another thread: it is mutable, borrowed or `local`. Send a copy, such as a list.",
                show(ty)
            )),
            TypeError::NoImpl { of_trait, ty, is_supertrait } => {
                let cause =
                    if is_supertrait { "A supertrait must be implemented too, but there" } else { "There" };
                at(&format!("{cause} is no `impl {} {}`.", trait_name(of_trait), show(ty)))
            }
            TypeError::Ambiguous(of_trait, ty) => at(&format!(
                "This needs an `impl {}`, but its type is known only as `{}`. Annotate it to choose one.",
                trait_name(of_trait),
                show(ty)
            )),
            TypeError::ImplTooLate(id) => {
                at("This needs an `impl` that is declared later. Move the `impl` up.")
                    .related(impl_span(id), "It is here.")
            }
            TypeError::ImplTwice(first) => at("This type implements the trait twice.")
                .related(impl_span(first), "The first `impl` is here."),
            TypeError::ImplNotConcrete => {
                at("An `impl` is for one concrete type, without variables, `top` or `bot`.")
            }
            TypeError::NotObjectSafe(id) => at(&format!(
                "There can be no `dyn {}`: that needs methods which all take the type first, and mention it nowhere else.",
                trait_name(id)
            )),
        }
    }

    fn mismatch(&self, span: Span, found: Type, expected: Type, clash: Clash, reason: Reason) -> Diagnostic {
        let (core, types) = (self.core, &self.out.types);
        let mut printer = self.printer();
        let [wanted, got] = [expected, found].map(|ty| printer.print(ty));
        let [wanted_part, got_part] = [clash.expected, clash.found].map(|ty| printer.print(ty));
        let (mut message, source) = self.requirement(reason, &wanted, &got);
        if clash.is_circular {
            message = format!(
                "This would need an infinite type: `{got_part}` would have to equal `{wanted_part}`."
            );
        } else if wanted_part == got_part {
            message += &format!(" These are two different types that are both called `{got_part}`.");
        } else if let [(Head::Tuple, few), (Head::Tuple, many)] =
            [clash.found, clash.expected].map(|ty| types.view(ty))
        {
            message += &format!(
                " One tuple has {} where the other has {}.",
                counted(few.len(), "element"),
                many.len()
            );
        }

        let mut diagnostic = Diagnostic::error(span, message);
        if clash.is_circular {
            return diagnostic;
        }
        diagnostic
            .related
            .extend(source.map(|source| (source, format!("This is why `{wanted}` is expected."))));
        for (part, text) in [(clash.expected, &wanted_part), (clash.found, &got_part)] {
            if let Some(site) = types
                .fixed_at(part)
                .filter(|_| wanted_part != got_part)
                .filter(|&site| site != span && Some(site) != source)
            {
                diagnostic = diagnostic.related(site, format!("`{text}` was inferred from this."));
            } else if let (Head::Named(data), true) = (types.head(part), wanted_part == got_part) {
                diagnostic = diagnostic.related(
                    self.resolution[data].name.span,
                    format!("One `{}` is declared here.", &core[self.resolution[data].name.name]),
                );
            }
        }
        diagnostic
    }

    /// The sentence for a mismatch, and the source that the expectation comes from.
    fn requirement(&self, reason: Reason, wanted: &str, got: &str) -> (String, Option<Span>) {
        let core = self.core;
        let but = |expectation: String| format!("{expectation} `{wanted}`, but this is `{got}`.");
        let from = |id: ExprId| Some(core[id].span);
        match reason {
            Reason::Argument { call, index } => self.argument_requirement(call, index, wanted, got),
            Reason::Operand { chain, .. } if core[chain].origin == Origin::Sugar(Sugar::Interpolation) => {
                (but("What stands in a string's `{…}` must be".to_owned()), None)
            }
            Reason::Operand { chain, index } => match self.operator_at(chain, index) {
                operator if operator.level() == Level::Comparison => (
                    but(format!("`{}` compares values of one type. Its left side is", operator.spelling())),
                    None,
                ),
                operator => (but(format!("`{}` here needs", operator.spelling())), None),
            },
            Reason::Negation => (format!("Only a number can be negated, but this is `{got}`."), None),
            Reason::Condition => (but("A condition must be".to_owned()), None),
            Reason::Branch { first } => {
                (but("The branches of an `if` must have one type. The first is".to_owned()), from(first))
            }
            Reason::Arm { first } => {
                (but("The arms of a `match` must have one type. The first is".to_owned()), from(first))
            }
            Reason::NoElse => (but("An `if` without `else` must give".to_owned()) + " Add an `else`.", None),
            Reason::AfterTry => {
                (but("A `let … ?` passes its failure on, so what follows must also be".to_owned()), None)
            }
            Reason::Item { first } => {
                (but("The items of a list must have one type. The first is".to_owned()), from(first))
            }
            Reason::Tail => {
                (but("`::` puts an item before a list, so its right side must be".to_owned()), None)
            }
            Reason::Payload(constructor) => {
                let member = self.resolution[constructor];
                (
                    but(format!("`{}` takes", &core[member.name.name])),
                    member.annotation.map(|it| core[it].span),
                )
            }
            Reason::Field(name) => (but(format!("The field `{}` holds", &core[name])), None),
            Reason::Annotation(annotation) => {
                (but("The annotation says".to_owned()), Some(core[annotation].span))
            }
            Reason::Recursive(binder) => {
                (but(format!("The recursive uses of `{}` need", core.binder_name(binder))), None)
            }
            Reason::Pattern { scrutinee, within } => match within.and_then(|id| core[id].origin.sugar()) {
                Some(Sugar::TryOption) => (
                    format!("`?` takes an option apart, but this is `{wanted}`. For a result, use `?!`."),
                    None,
                ),
                Some(Sugar::TryResult) => (
                    format!("`?!` takes a result apart, but this is `{wanted}`. For an option, use `?`."),
                    None,
                ),
                _ => (format!("This pattern matches `{got}`, but the value is `{wanted}`."), from(scrutinee)),
            },
            Reason::Alternative(first) => (
                but(format!("In the first alternative, `{}` is", core.binder_name(first))),
                Some(core[first].span),
            ),
            Reason::LoopBody => (
                format!(
                    "A region loop's body must give `Continue state` or `Done result`, but this is `{got}`."
                ),
                None,
            ),
            Reason::Method(method) => (
                but(format!("Here the method `{}` must be", core.binder_name(method))),
                Some(core[method].span),
            ),
            Reason::Default(method) => {
                let name = core.binder_name(method);
                (
                    format!("The default of `{name}` is `{got}`, but this type needs `{wanted}`."),
                    Some(core[method].span),
                )
            }
            Reason::Inner => (but("Expected".to_owned()), None),
        }
    }

    fn argument_requirement(
        &self,
        call: ExprId,
        index: usize,
        wanted: &str,
        got: &str,
    ) -> (String, Option<Span>) {
        let (function, arguments) = self.call_parts(call);
        let message = match (self.core[call].origin.sugar(), index) {
            (Some(Sugar::For | Sugar::Comprehension), 0) => {
                format!("Only a list, such as `1..10`, can be gone through, but this is `{got}`.")
            }

            (Some(Sugar::Range), _) => {
                format!("The ends of a range must be `{wanted}`, but this is `{got}`.")
            }
            (Some(Sugar::Composition), _) => {
                format!("One of these functions gives `{got}`, but the next takes `{wanted}`.")
            }
            _ => {
                let which =
                    if arguments.len() > 1 { format!(" as argument {}", index + 1) } else { String::new() };
                let message =
                    format!("{} takes `{wanted}`{which}, but this is `{got}`.", self.callee(function));
                let definition = self.resolution.variable(function).map(|binder| self.core[binder].span);
                return (message, definition.or(Some(self.core[function].span)));
            }
        };
        (message, None)
    }

    fn not_a_record(&self, record: ExprId, found: Type, field: Ident) -> Diagnostic {
        let (core, name) = (self.core, &self.core[field.name]);
        let whole = core[record].outer.until(field.span);
        if self.out.types.head(found) != Head::Variable {
            let found = self.printer().print(found);
            return Diagnostic::error(
                whole,
                format!("This is `{found}`, which is not a record that has `{name}`."),
            );
        }
        let owners =
            self.resolution.data.iter().filter(|&(id, _)| self.resolution.field(id, field.name).is_some());
        let owners: Vec<&str> = owners.map(|(_, data)| &core[data.name.name]).collect();
        let variable = self.resolution.variable(record).map_or("r", |binder| core.binder_name(binder));
        let advice = match owners[..] {
            [] => format!("No record has a field `{name}`."),
            [only] => format!("Annotate it where it is bound: `({variable}: {only})`."),
            _ => format!("Annotate it where it is bound, as one of {}.", listing(owners)),
        };
        Diagnostic::error(whole, format!("A record's type must be known before its field is used. {advice}"))
    }

    pub(super) fn callee(&self, function: ExprId) -> String {
        match &self.core[function].kind {
            ExprKind::Variable(path) => format!("`{}`", self.core.path_text(path)),
            _ => "The function".to_owned(),
        }
    }

    pub(super) fn call_parts(&self, call: ExprId) -> (ExprId, &[ExprId]) {
        match &self.core[call].kind {
            ExprKind::Apply { function, arguments } => (*function, arguments),
            _ => unreachable!("only calls have arguments"),
        }
    }

    pub(super) fn operator_at(&self, chain: ExprId, index: usize) -> Operator {
        self.operands_at(chain, index).1
    }

    /// The operator at `index` in a chain, with the operands on either side of it.
    pub(super) fn operands_at(&self, chain: ExprId, index: usize) -> (ExprId, Operator, ExprId) {
        match &self.core[chain].kind {
            ExprKind::Binary { first, rest } => {
                (index.checked_sub(1).map_or(*first, |it| rest[it].1), rest[index].0, rest[index].1)
            }
            _ => unreachable!("only chains have operands"),
        }
    }
}
