//! Expressions: their parentheses, and the sugar that the canonical style recovers.

use std::borrow::Cow;

use tarn_syntax::{Associativity, Level, Operator};

use super::Printer;
use crate::*;

/// What an expression is printed as, however it was written.
enum Form<'a> {
    /// `[a, b]`
    List(Vec<ExprId>),
    /// `a :: b :: tail`
    Cons(Vec<ExprId>, ExprId),
    /// `a..b`, and any further arguments of `range`.
    Range(Cow<'a, [ExprId]>),
    /// `f a b`
    Call(ExprId, Cow<'a, [ExprId]>),
    Other,
}

impl<'a> Printer<'a> {
    pub(super) fn expression(&mut self, id: ExprId) {
        self.operand(id, Level::Open);
    }

    pub(super) fn parenthesised_if(&mut self, condition: bool, id: ExprId) {
        self.write_if(condition, "(");
        self.expression(id);
        self.write_if(condition, ")");
    }

    /// Prints `id`, in parentheses if it binds more loosely than `least`.
    fn operand(&mut self, id: ExprId, least: Level) {
        if self.trial_limit.is_some_and(|limit| self.text.len() > limit) {
            return;
        }
        let form = self.form(id);
        let is_looser = self.level(id, &form) < least;
        self.write_if(is_looser, "(");
        let start = self.text.len();
        match form {
            Form::List(items) => self.bracketed("[", &items, "]"),
            Form::Cons(items, tail) => {
                for item in items {
                    self.operand(item, Level::Cons.tighter());
                    self.write(" :: ");
                }
                self.operand(tail, Level::Cons);
            }
            Form::Range(arguments) => {
                self.write_if(arguments.len() > 2, "(");
                self.operand(arguments[0], Level::Cons.tighter());
                self.write("..");
                self.operand(arguments[1], Level::Cons.tighter());
                self.write_if(arguments.len() > 2, ")");
                self.arguments(None, &arguments[2..]);
            }
            Form::Call(function, arguments) => self.call(function, &arguments),
            Form::Other => self.other(id),
        }
        self.note_piece(start, self.core[id].span, self.core[id].origin);
        self.write_if(is_looser, ")");
    }

    fn form(&self, id: ExprId) -> Form<'a> {
        let ExprKind::Apply { function, arguments } = &self.core[id].kind else { return self.list_form(id) };
        let (mut function, mut arguments) = (*function, Cow::from(&arguments[..]));
        while let ExprKind::Apply { function: inner, arguments: earlier } = &self.core[function].kind {
            (function, arguments) = (*inner, [earlier, &arguments[..]].concat().into());
        }
        match &self.core[function].kind {
            ExprKind::Variable(path) if arguments.len() >= 2 && self.is_named(path, "range") => {
                Form::Range(arguments)
            }
            _ => Form::Call(function, arguments),
        }
    }

    /// Follows a list through its tails, be they written with brackets, `::` or `Cons`.
    fn list_form(&self, mut id: ExprId) -> Form<'a> {
        let mut heads = Vec::new();
        loop {
            match &self.core[id].kind {
                ExprKind::List { items, tail } => {
                    heads.extend(items);
                    let Some(tail) = tail else { return Form::List(heads) };
                    id = *tail;
                }
                ExprKind::Constructor { path, payload: None } if self.is_named(path, "Nil") => {
                    return Form::List(heads);
                }
                ExprKind::Constructor { path, payload: Some(payload) }
                    if self.is_named(path, "Cons")
                        && let ExprKind::Tuple(pair) = &self.core[*payload].kind
                        && let [head, tail] = pair[..] =>
                {
                    heads.push(head);
                    id = tail;
                }
                _ => return if heads.is_empty() { Form::Other } else { Form::Cons(heads, id) },
            }
        }
    }

    fn level(&self, id: ExprId, form: &Form) -> Level {
        match (form, &self.core[id].kind) {
            (Form::List(_), _) => Level::Atom,
            (Form::Cons(..), _) => Level::Cons,
            (Form::Range(arguments), _) if arguments.len() == 2 => Level::Cons,
            (Form::Range(_) | Form::Call(..), _) => Level::Application,
            (
                _,
                ExprKind::Constructor { payload: Some(_), .. }
                | ExprKind::Borrow { .. }
                | ExprKind::Pack { .. },
            ) => Level::Application,
            (_, ExprKind::Negate(_) | ExprKind::Literal(Literal::Int(..0))) => Level::Negation,
            (_, ExprKind::Binary { rest, .. }) => rest[0].0.level(),
            (_, ExprKind::Fn { .. }) => Level::Open,
            _ if self.is_block(id) => Level::Open,
            _ => Level::Atom,
        }
    }

    fn other(&mut self, id: ExprId) {
        match &self.core[id].kind {
            ExprKind::List { .. } | ExprKind::Apply { .. } => unreachable!("these have forms of their own"),
            ExprKind::Error => self.write("?"),
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Variable(path) | ExprKind::Constructor { path, payload: None } => self.path(path),
            ExprKind::Constructor { path, payload: Some(payload) } => {
                self.path(path);
                // Mere takes no payload that starts with a bracket or a brace.
                let first = self.leftmost(*payload);
                self.argument(*payload, self.is_update(first) || matches!(self.form(first), Form::List(_)));
            }
            ExprKind::Tuple(items) => self.bracketed("(", items, if items.len() == 1 { ",)" } else { ")" }),
            ExprKind::Record { path, fields } => {
                self.path(path);
                self.fields(" { ", fields);
            }
            ExprKind::Update { record, fields } => {
                self.write("{ ");
                self.parenthesised_if(self.ends_in_match(*record), *record);
                self.fields(" | ", fields);
            }
            ExprKind::Field { record, field } => {
                self.operand(*record, Level::Atom);
                self.write(".");
                self.name(field.name);
            }
            ExprKind::Negate(value) => {
                self.write("-");
                self.operand(*value, Level::Negation);
            }
            ExprKind::Binary { first, rest } => self.binary(*first, rest),
            ExprKind::Fn { parameter, annotation, body } => self.function(*parameter, *annotation, *body),
            ExprKind::Annotated { value, annotation } => {
                self.write("(");
                self.operand(*value, Level::Atom);
                self.write(" : ");
                self.type_expression(*annotation);
                self.write(")");
            }
            ExprKind::Borrow { mode, region, value } => self.prefixed(mode.prefix(), region.name, *value),
            ExprKind::Pack { trait_name, value } => self.prefixed("dyn ", trait_name.name, *value),
            ExprKind::Let { bindings, body } => self.let_in(bindings, *body, self.core[id].origin),
            ExprKind::If { branches, otherwise } => self.conditional(branches, *otherwise),
            ExprKind::Match { scrutinee, arms } => self.match_expression(*scrutinee, arms),
            ExprKind::With { resource, body } => self.with(*resource, *body),
            ExprKind::Region { region, state, body } => self.region(*region, *state, *body),
        }
    }

    fn binary(&mut self, first: ExprId, rest: &[(Operator, ExprId)]) {
        let level = rest[0].0.level();
        let groups_left = rest[0].0.associativity() == Associativity::Left;
        self.operand(first, if groups_left { level } else { level.tighter() });
        for &(operator, right) in rest {
            self.text.extend([" ", operator.spelling(), " "]);
            self.operand(right, level.tighter());
        }
    }

    /// Two or more untyped parameters in a row are written `\a b ->`.
    fn function(&mut self, parameter: BinderId, annotation: Option<TypeExprId>, mut body: ExprId) {
        let core = self.core;
        if let Some(annotation) = annotation {
            self.text.extend(["fn (", core.binder_name(parameter), ": "]);
            self.type_expression(annotation);
            self.write(")");
        } else {
            let has_more = matches!(core[body].kind, ExprKind::Fn { annotation: None, .. });
            self.text.extend([if has_more { "\\" } else { "fn " }, core.binder_name(parameter)]);
            while let ExprKind::Fn { parameter, annotation: None, body: inner } = core[body].kind {
                self.text.extend([" ", core.binder_name(parameter)]);
                body = inner;
            }
        }
        self.write(" -> ");
        self.expression(body);
    }

    /// `f a b`. What a name starts depends on how it was declared, so a neighbour may need parentheses.
    fn call(&mut self, function: ExprId, arguments: &[ExprId]) {
        let last = self.rightmost(function);
        if self.lacks_payload(last) {
            self.parenthesised_if(true, function);
        } else {
            self.operand(function, Level::Application);
        }
        self.arguments(Some(last), arguments);
    }

    fn arguments(&mut self, mut previous: Option<ExprId>, arguments: &[ExprId]) {
        for (index, &argument) in arguments.iter().enumerate() {
            let would_be_fields =
                self.is_update(self.leftmost(argument)) && previous.is_some_and(|id| self.names_record(id));
            let would_take_next = index + 1 < arguments.len() && self.lacks_payload(argument);
            self.argument(argument, would_be_fields || would_take_next);
            previous = Some(argument);
        }
    }

    fn names_record(&self, id: ExprId) -> bool {
        matches!(&self.core[id].kind, ExprKind::Variable(path) if self.records.contains(&path.name))
    }

    fn lacks_payload(&self, id: ExprId) -> bool {
        matches!(&self.core[id].kind, ExprKind::Constructor { path, payload: None }
            if self.constructors_with_payload.contains(&path.name))
    }

    /// The `x` of `Some x` or `&R x`.
    fn rightmost(&self, id: ExprId) -> ExprId {
        match self.core[id].kind {
            ExprKind::Constructor { payload: Some(value), .. }
            | ExprKind::Borrow { value, .. }
            | ExprKind::Pack { value, .. } => value,
            _ => id,
        }
    }

    fn argument(&mut self, id: ExprId, is_ambiguous: bool) {
        self.write(if is_ambiguous { " (" } else { " " });
        self.operand(id, Level::Atom);
        self.write_if(is_ambiguous, ")");
    }

    /// `&R e` or `dyn T e`
    fn prefixed(&mut self, prefix: &str, name: Name, value: ExprId) {
        self.write(prefix);
        self.name(name);
        self.argument(value, false);
    }

    /// The `p` of `p.x.y`.
    fn leftmost(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Field { record, .. } = self.core[id].kind {
            id = record;
        }
        id
    }

    fn is_update(&self, id: ExprId) -> bool {
        matches!(self.core[id].kind, ExprKind::Update { .. })
    }

    fn bracketed(&mut self, open: &str, items: &[ExprId], close: &str) {
        self.write(open);
        for (index, &item) in items.iter().enumerate() {
            self.separate(index, ", ");
            self.expression(item);
        }
        self.write(close);
    }

    fn fields(&mut self, open: &str, fields: &[(Ident, ExprId)]) {
        self.write(open);
        for (index, (field, value)) in fields.iter().enumerate() {
            self.separate(index, ", ");
            self.name(field.name);
            self.write(" = ");
            self.expression(*value);
        }
        self.write(" }");
    }
}
