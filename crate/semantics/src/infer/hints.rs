//! Guesses at the slip behind a type error.

use tarn_desugar::*;
use tarn_syntax::{Diagnostic, FileId, Level, Operator, Span};

use super::{Checker, Reason};
use crate::wording::counted;
use crate::{Head, Type};

/// A sentence to add to the message, and the edits that would act on it.
type Hint = (String, Vec<(Span, &'static str)>);

const FLOAT_PARAMETER: &str = "Arithmetic is on `int` unless an operand is already known to be `float`, so a parameter may need `: float`.";

impl Checker<'_> {
    pub(super) fn add_hint(
        &mut self,
        mut diagnostic: Diagnostic,
        subject: Option<ExprId>,
        found: Type,
        expected: Type,
        reason: Reason,
    ) -> Diagnostic {
        let hint = self.hint_from_place(diagnostic.span, found, expected, reason);
        let Some((sentence, edits)) =
            hint.or_else(|| self.hint_from_types(subject?, found, expected, reason))
        else {
            return diagnostic;
        };
        diagnostic.message += &format!(" {sentence}");
        if edits.is_empty() { diagnostic } else { diagnostic.fix(sentence.trim_end_matches('.'), &edits) }
    }

    fn hint_from_place(&mut self, span: Span, found: Type, expected: Type, reason: Reason) -> Option<Hint> {
        let core = self.core;
        let say = |sentence: &str| Some((sentence.to_owned(), Vec::new()));
        match reason {
            Reason::Operand { chain, index } if core[chain].origin == Origin::Written => {
                self.operator_hint(chain, index, span)
            }
            Reason::Annotation(_) | Reason::Argument { .. } | Reason::Field(_)
                if self.out.types.head(found) == Head::Arrow
                    && self.printer().print(found).replace("int", "float")
                        == self.printer().print(expected) =>
            {
                say(FLOAT_PARAMETER)
            }
            Reason::Tail
                if self
                    .printer()
                    .print(expected)
                    .starts_with(&(self.printer().print(found) + " list list")) =>
            {
                say("To add an item at the end, use `list_append xs [x]`.")
            }
            Reason::Argument { call, .. } if self.starts_range(call) => {
                say("A range binds looser than a call: put it in parentheses.")
            }
            Reason::Argument { call, index } if core[call].origin == Origin::Written => {
                let (function, &[_, _]) = self.call_parts(call) else { return None };
                let ExprKind::Variable(_) = core[function].kind else { return None };
                let is_list = |ty| self.printer().print(ty).ends_with(" list");
                let is_swapped = index == 0 && self.out.types.head(found) == Head::Arrow && is_list(expected);
                is_swapped.then(|| say("It takes the list first, then the function."))?
            }
            Reason::Recursive(_) if self.out.types.head(found) == Head::Arrow => {
                say("Does a recursive call lack an argument?")
            }
            Reason::Annotation(annotation) if self.out.types.head(expected) == Head::Arrow => {
                let after = core[annotation].span;
                let is_body = |expression: &Expr| matches!(expression.kind, ExprKind::Fn { body, .. } if core[body].span.to == after.to);
                core.expressions.values().any(is_body).then(|| {
                    say("After a `fn`, an annotation belongs to the body: put the function in parentheses.")
                })?
            }
            Reason::Pattern { within: Some(inner), .. } => {
                // The pattern may have been meant for a `match` around this one.
                let ends_an_arm = |expression: &&Expr| matches!(&expression.kind, ExprKind::Match { arms, .. } if arms[arms.len() - 1].body == inner);
                let ExprKind::Match { scrutinee, .. } = core.expressions.values().find(ends_an_arm)?.kind
                else {
                    return None;
                };
                let is_bare = core[inner].outer == core[inner].span && span.from > core[inner].span.from;
                (is_bare && self.out.types.could_unify(found, self.out.type_of(scrutinee)))
                    .then(|| say("An inner `match` takes all the arms after it: put it in parentheses."))?
            }
            _ => None,
        }
    }

    fn operator_hint(&self, chain: ExprId, index: usize, blamed: Span) -> Option<Hint> {
        let (left, operator, right) = self.operands_at(chain, index);
        let [before, after] = [left, right].map(|operand| self.core[operand].outer);
        let types = [left, right].map(|operand| self.out.types.resolve(self.out.type_of(operand)));
        let gap = Span { from: before.to, to: after.from, ..before };
        let is_list = |ty| self.printer().print(ty).ends_with(" list");
        let (sentence, edits) = match operator {
            Operator::Add if types.contains(&Type::STR) => {
                // A wider gap may hold a comment.
                let is_certain = types == [Type::STR; 2] && gap.range().len() <= 3;
                ("Join strings with `++`.", Vec::from_iter(is_certain.then_some((gap, " ++ "))))
            }
            Operator::Concat | Operator::Add if types.into_iter().any(is_list) => {
                ("Join lists with `list_append a b`.", vec![])
            }
            _ if index > 0 && blamed.from == self.core[chain].span.from && types[1] == Type::FLOAT => {
                (FLOAT_PARAMETER, vec![])
            }
            Operator::Remainder if types.contains(&Type::FLOAT) => ("There is no `%` for floats.", vec![]),
            Operator::Subtract if self.out.types.head(types[0]) == Head::Arrow => {
                let minus = Span { from: after.from - 1, to: after.from - 1, ..after };
                let edits =
                    if gap.range().len() == 2 { vec![(minus, "("), (after.end(), ")")] } else { vec![] };
                ("Put a negative argument in parentheses.", edits)
            }
            _ => return None,
        };
        Some((sentence.to_owned(), edits))
    }

    fn hint_from_types(
        &mut self,
        subject: ExprId,
        found: Type,
        expected: Type,
        reason: Reason,
    ) -> Option<Hint> {
        let Expr { kind, outer, span, origin, .. } = &self.core[subject];
        if origin.is_generated() {
            return None;
        }
        let (found, expected) = (self.out.types.resolve(found), self.out.types.resolve(expected));
        let is_argument = matches!(reason, Reason::Argument { .. } | Reason::Payload(_));
        let is_atom = outer != span
            || matches!(kind, ExprKind::Literal(_) | ExprKind::Variable(_) | ExprKind::Field { .. });
        let wrap = |bare: &'static str, opened: &'static str| match (is_argument, is_atom) {
            (false, true) => vec![(outer.start(), bare)],
            (true, true) => vec![(outer.start(), opened), (outer.end(), ")")],
            (_, false) => vec![],
        };
        let is_interpolated = matches!(reason, Reason::Operand { chain, index } if self.operator_at(chain, index).level() == Level::Sum);
        let (sentence, edits) = match self.out.types.view(found) {
            _ if (found, expected) == (Type::INT, Type::FLOAT) => match kind {
                ExprKind::Literal(Literal::Int(value)) if value.to_string().len() == span.range().len() => {
                    ("Write the number with a point.", vec![(span.end(), ".0")])
                }
                _ => ("Convert it with `float_of_int`.", vec![]),
            },
            _ if (found, expected) == (Type::FLOAT, Type::INT) => match reason {
                Reason::Argument { call, .. } if self.is_users_function(self.call_parts(call).0) => {
                    (FLOAT_PARAMETER, vec![])
                }
                _ => ("Convert it with `int_of_float`.", vec![]),
            },
            _ if (found, expected) == (Type::INT, Type::BOOL) => {
                ("Compare it with something, as in `n != 0`.", vec![])
            }
            _ if (found, expected) == (Type::STR, Type::INT) => return None,
            (Head::Arrow, &[parameter, result])
                if self.out.types.head(expected) != Head::Arrow && expected != Type::TOP =>
            {
                if self.out.types.resolve(parameter) == Type::UNIT
                    && self.out.types.could_unify(result, expected)
                {
                    ("Call it with `()`.", if is_argument { vec![] } else { vec![(outer.end(), " ()")] })
                } else {
                    let missing = self.arrows(found);
                    return Some((
                        format!("It is a function that still waits for {}.", counted(missing, "argument")),
                        vec![],
                    ));
                }
            }
            (Head::Named(data), &[inner]) if &self.core[self.resolution[data].name.name] == "option" => {
                if !self.out.types.could_unify(inner, expected) {
                    return None;
                }
                ("An option may be `None`: take it apart with `match`, or use `option_default`.", vec![])
            }
            _ if expected == Type::STR && (is_argument || is_interpolated) => {
                ("Turn it into text with `show`.", wrap("show ", "(show "))
            }
            _ if matches!(kind, ExprKind::Negate(_)) && self.out.types.head(expected) == Head::Arrow => {
                ("`(- 1)` is a negative number, not a section: write `fn x -> x - 1`.", vec![])
            }
            _ if matches!(reason, Reason::Payload(_))
                && self.out.types.head(expected) == Head::Tuple
                && self.out.types.head(found) != Head::Tuple =>
            {
                ("Several values go in one tuple: `C (a, b)`.", vec![])
            }
            _ => return None,
        };
        Some((sentence.to_owned(), edits))
    }

    fn starts_range(&self, call: ExprId) -> bool {
        let is_bare = self.core[call].outer == self.core[call].span;
        is_bare
            && self.core.expressions.values().any(|range| {
                range.origin == Origin::Sugar(Sugar::Range)
                    && matches!(&range.kind, ExprKind::Apply { arguments, .. } if arguments[0] == call)
            })
    }

    fn is_users_function(&self, function: ExprId) -> bool {
        self.resolution.variable(function).is_none_or(|binder| self.core[binder].span.file != FileId::PRELUDE)
    }

    fn arrows(&self, function: Type) -> usize {
        let result = |&ty: &Type| match self.out.types.view(ty) {
            (Head::Arrow, &[_, result]) => Some(result),
            _ => None,
        };
        std::iter::successors(Some(function), result).count() - 1
    }

    pub(super) fn not_a_function(&self, call: ExprId, index: usize, found: Type) -> Diagnostic {
        let core = self.core;
        let (function, arguments) = self.call_parts(call);
        let (argument, found) = (&core[arguments[index]], self.printer().print(found));
        let previous = core[index.checked_sub(1).map_or(function, |before| arguments[before])].outer;
        let plain = format!("This is `{found}`, not a function");
        let (span, message) = match (core[call].origin.sugar(), &core[function].kind) {
            (Some(Sugar::Pipe | Sugar::Composition), _) => {
                (core[function].span, format!("{plain}, so nothing can be passed to it."))
            }
            (Some(_), _) => (
                core[call].span,
                format!("This form calls {}, which the program has redefined.", self.callee(function)),
            ),
            _ if matches!(argument.kind, ExprKind::List { .. }) && argument.outer.from == previous.to => (
                argument.outer,
                "Mere has no indexing with `[…]`. Match on a list, or use `vec_get` or `char_at`.".to_owned(),
            ),
            (_, ExprKind::Constructor { path, payload }) => {
                let takes = if payload.is_some() {
                    "one payload; several values go in a tuple"
                } else {
                    "no payload"
                };
                (argument.outer, format!("`{}` takes {takes}.", core.path_text(path)))
            }
            _ if index > 0 => {
                let (callee, most) = (self.callee(function), counted(index, "argument"));
                (
                    argument.outer,
                    format!(
                        "{callee} takes only {most}. Is an operator, a `;` or a pair of parentheses missing?"
                    ),
                )
            }
            _ => (
                core[function].span,
                format!("{plain}, but an argument follows it. Is an operator or a `;` missing?"),
            ),
        };
        Diagnostic::error(span, message)
    }
}
