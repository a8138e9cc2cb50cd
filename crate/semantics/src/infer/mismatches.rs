//! The commonest type error: one type where another was expected.

use tarn_desugar::*;
use tarn_syntax::{Diagnostic, Level, Span};

use super::Checker;
use crate::types::Clash;
use crate::wording::counted;
use crate::{Constructor, Head, Type};

#[derive(Clone, Copy)]
pub(super) struct Mismatch {
    /// The expression that has the type `found`, if there is one.
    pub subject: Option<ExprId>,
    pub found: Type,
    pub expected: Type,
    pub clash: Clash,
    pub reason: Reason,
}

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

impl Checker<'_> {
    pub(super) fn describe_mismatch(&mut self, span: Span, mismatch: Mismatch) -> Diagnostic {
        let Mismatch { subject, found, expected, clash, reason } = mismatch;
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
        let hint = self.hint_from_place(span, found, expected, reason);
        match hint.or_else(|| self.hint_from_types(subject?, found, expected, reason)) {
            Some(hint) => hint.add_to(plain),
            None => plain,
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
}
