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
    #[inline(always)]
    pub(super) fn expression(&mut self, id: ExprId) {
        self.operand(id, Level::Open);
    }

    #[inline(always)]
    pub(super) fn parenthesised_if(&mut self, condition: bool, id: ExprId) {
        self.write_if(condition, "(");
        self.expression(id);
        self.write_if(condition, ")");
    }

    /// Prints `id`, in parentheses if it binds more loosely than `least`.
    #[inline(always)]
    fn operand(&mut self, id: ExprId, least: Level) {
        if let Some((start, is_looser)) = self.open(id, least) {
            self.bare(id);
            self.close(id, start, is_looser);
        }
    }

    /// Gives where the expression starts, and whether it is in parentheses. `None` if a trial has failed.
    #[inline(never)]
    fn open(&mut self, id: ExprId, least: Level) -> Option<(usize, bool)> {
        if self.trial_limit.is_some_and(|limit| self.text.len() > limit) {
            return None;
        }
        let is_looser = least > Level::Open && self.level(id, &self.form(id)) < least;
        self.write_if(is_looser, "(");
        Some((self.text.len(), is_looser))
    }

    #[inline(never)]
    fn close(&mut self, id: ExprId, start: usize, is_looser: bool) {
        self.note_piece(start, self.core[id].span, self.core[id].origin);
        self.write_if(is_looser, ")");
    }

    /// A call, a list or a constructor, any of which may be printed as sugar.
    #[inline(never)]
    fn recovered(&mut self, id: ExprId, form: Form) {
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
            Form::Other => self.constructor(id),
        }
    }

    fn constructor(&mut self, id: ExprId) {
        let ExprKind::Constructor { path, payload } = &self.core[id].kind else { return };
        self.path(path);
        if let Some(payload) = *payload {
            // Mere takes no payload that starts with a bracket or a brace.
            let first = self.leftmost(payload);
            self.argument(payload, self.is_update(first) || matches!(self.form(first), Form::List(_)));
        }
    }

    #[inline(never)]
    fn form(&self, id: ExprId) -> Form<'a> {
        let ExprKind::Apply { function, arguments } = &self.core[id].kind else { return self.list_form(id) };
        let (mut function, mut arguments) = (*function, Cow::from(&arguments[..]));
        while let ExprKind::Apply { function: inner, arguments: earlier } = &self.core[function].kind {
            (function, arguments) = (*inner, [earlier, &arguments[..]].concat().into());
        }
        match &self.core[function].kind {
            ExprKind::Variable(path)
                if arguments.len() >= 2 && self.is_named(path, "range") && !self.has_own_range =>
            {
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

    #[inline(always)]
    fn bare(&mut self, id: ExprId) {
        match_apart! { |this = self, id: ExprId| &this.core[id].kind;
            ExprKind::Apply { .. } => match this.form(id) {
                Form::Call(function, arguments) => this.call(function, &arguments),
                form => this.recovered(id, form),
            },
            ExprKind::List { .. } | ExprKind::Constructor { .. } => this.recovered(id, this.form(id)),
            ExprKind::Error => this.write("?"),
            ExprKind::Literal(literal) => this.literal(literal),
            ExprKind::Variable(path) => this.path(path),
            ExprKind::Tuple(items) => this.bracketed("(", items, if items.len() == 1 { ",)" } else { ")" }),
            ExprKind::Record { path, fields } => {
                this.path(path);
                this.fields(" { ", fields);
            },
            ExprKind::Update { record, fields } => {
                this.write("{ ");
                this.parenthesised_if(this.ends_in_match(*record), *record);
                this.fields(" | ", fields);
            },
            ExprKind::Field { record, field } => {
                this.operand(*record, Level::Atom);
                this.write(".");
                this.name(field.name);
            },
            ExprKind::Negate(value) => {
                this.write("-");
                this.operand(*value, Level::Negation);
            },
            ExprKind::Binary { first, rest } => this.binary(*first, rest),
            ExprKind::Fn { parameter, annotation, body } => this.function(*parameter, *annotation, *body),
            ExprKind::Annotated { value, annotation } => {
                this.write("(");
                this.operand(*value, Level::Atom);
                this.write(" : ");
                this.type_expression(*annotation);
                this.write(")");
            },
            ExprKind::Borrow { mode, region, value } => this.prefixed(mode.prefix(), region.name, *value),
            ExprKind::Pack { trait_name, value } => this.prefixed("dyn ", trait_name.name, *value),
            ExprKind::Let { bindings, body } => this.let_in(bindings, *body, this.core[id].origin),
            ExprKind::If { branches, otherwise } => this.conditional(branches, *otherwise),
            ExprKind::Match { scrutinee, arms } => this.match_expression(*scrutinee, arms),
            ExprKind::With { resource, body } => this.with(*resource, *body),
            ExprKind::Region { region, state, body } => this.region(*region, *state, *body),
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
    #[inline(always)]
    fn call(&mut self, function: ExprId, arguments: &[ExprId]) {
        let last = self.rightmost(function);
        let would_take_argument = apart(|| self.lacks_payload(last));
        self.write_if(would_take_argument, "(");
        self.operand(function, if would_take_argument { Level::Open } else { Level::Application });
        self.write_if(would_take_argument, ")");
        self.arguments(Some(last), arguments);
    }

    #[inline(always)]
    fn arguments(&mut self, mut previous: Option<ExprId>, arguments: &[ExprId]) {
        for (index, &argument) in arguments.iter().enumerate() {
            let is_ambiguous = apart(|| {
                let would_be_fields = self.is_update(self.leftmost(argument))
                    && previous.is_some_and(|id| self.names_record(id));
                let would_take_next = index + 1 < arguments.len() && self.lacks_payload(argument);
                would_be_fields || would_take_next
            });
            self.argument(argument, is_ambiguous);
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

    #[inline(always)]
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
