//! What a thread's function may capture, and the moves that capturing makes.
//!
//! The walk follows the order of evaluation, and keeps the variables that threads have taken so far.
//! To use one of those is an error, as a use after a move is in Rust.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tarn_desugar::*;
use tarn_syntax::{Diagnostic, Span};

use super::Pass;
use crate::mobility::{Mobility, mobility};
use crate::{Head, covers};

type Uses = IndexMap<BinderId, Span, FxBuildHasher>;

struct Moves<'p, 'a> {
    pass: &'p mut Pass<'a>,
    spawn: BinderId,
    /// Each variable that a thread has taken, in order, and where.
    moved: Uses,
    /// Whether the current code may run more than once.
    is_in_function: bool,
}

pub(super) fn check(pass: &mut Pass, spawn: BinderId) {
    let program = pass.program;
    let mut moves = Moves { pass, spawn, moved: Uses::default(), is_in_function: false };
    program.for_each_root(|root| moves.expression(root));
}

impl Moves<'_, '_> {
    fn expression(&mut self, id: ExprId) {
        let core = self.pass.core;
        match &core[id].kind {
            ExprKind::Variable(path) => {
                if let Some(&taken) =
                    self.pass.resolution.variable(id).and_then(|binder| self.moved.get(&binder))
                {
                    let message = format!(
                        "`{}` has moved to another thread, and can no longer be used here.",
                        core.path_text(path)
                    );
                    let error = Diagnostic::error(core[id].span, message);
                    self.pass.report(error.related(taken, "The thread takes it here."));
                }
            }
            ExprKind::Apply { function, arguments }
                if self.pass.resolution.variable(*function) == Some(self.spawn)
                    && let ExprKind::Fn { body, .. } = core[arguments[0]].kind =>
            {
                self.thread(arguments[0], body)
            }
            ExprKind::Fn { body, .. } => {
                let outer = std::mem::replace(&mut self.is_in_function, true);
                self.expression(*body);
                self.is_in_function = outer;
            }
            ExprKind::If { branches, otherwise } => {
                branches.iter().for_each(|branch| self.expression(branch.condition));
                self.alternatives(branches.iter().map(|branch| branch.body).chain([*otherwise]));
            }
            ExprKind::Match { scrutinee, arms } => {
                self.expression(*scrutinee);
                arms.iter().filter_map(|arm| arm.guard).for_each(|guard| self.expression(guard));
                self.alternatives(arms.iter().map(|arm| arm.body));
            }
            kind => kind.for_each_child(|child| self.expression(child)),
        }
    }

    /// A thread's body runs once, so it may start threads of its own and move values on to them.
    fn thread(&mut self, function: ExprId, body: ExprId) {
        let (mark, outer) = (self.moved.len(), std::mem::replace(&mut self.is_in_function, false));
        self.expression(body);
        self.moved.truncate(mark);
        self.is_in_function = outer;
        for (binder, span) in self.captures(function) {
            let (name, ty) = (self.pass.core.binder_name(binder), self.pass.typed.type_of_binder(binder));
            let message = match mobility(self.pass.resolution, self.pass.typed, ty) {
                _ if self.pass.typed.types.head(ty) == Head::Variable => {
                    format!(
                        "`{name}` could be of any type, even one that must stay on its thread. Annotate it."
                    )
                }
                Mobility::Shared => continue,
                Mobility::Moved if !self.is_in_function => {
                    self.moved.entry(binder).or_insert(span);
                    continue;
                }
                Mobility::Moved => format!(
                    "A thread takes `{name}` over, which cannot happen in a function or loop: it might run twice."
                ),
                Mobility::Local => format!(
                    "A thread cannot use `{name}`: `{}` is mutable, borrowed or `local`. Pass a copy, or use a channel.",
                    self.pass.show(ty)
                ),
            };
            self.pass.report(Diagnostic::error(span, message));
        }
    }

    /// The variables that `function` uses and does not bind, each with its first use.
    fn captures(&self, function: ExprId) -> Uses {
        let (core, mut captures) = (self.pass.core, Uses::default());
        for (user, binder) in self.pass.uses(function, true) {
            if !covers(core[function].span, core[binder].span) {
                captures.entry(binder).or_insert(core[user].span);
            }
        }
        captures
    }

    /// After a choice it must be clear who has each value, so every branch must make the same moves.
    fn alternatives(&mut self, bodies: impl Iterator<Item = ExprId>) {
        let (core, mark) = (self.pass.core, self.moved.len());
        let mut first: Option<Uses> = None;
        for body in bodies {
            self.expression(body);
            let mut moves = self.moved.split_off(mark);
            moves.retain(|&binder, _| {
                core[binder].span.file != core[body].span.file
                    || core[binder].span.from < core[body].span.from
            });
            let first = first.get_or_insert_with(|| moves.clone());
            let lone = |these: &Uses, those: &Uses| {
                these.iter().find(|(binder, _)| !those.contains_key(*binder)).map(|(&it, &span)| (it, span))
            };
            if let Some((binder, span)) = lone(first, &moves).or_else(|| lone(&moves, first)) {
                let message = format!(
                    "`{}` moves to a thread in only some branches. Move it in all of them, or in none.",
                    core.binder_name(binder)
                );
                self.pass.report(Diagnostic::error(span, message));
            }
        }
        self.moved.extend(first.unwrap_or_default());
    }
}
