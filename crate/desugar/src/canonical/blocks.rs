//! The forms that take several lines: `let`, `if`, `match`, `with` and `region`.

use super::Printer;
use crate::*;

/// Only an `if` minds the width, and it counts bytes from its line's indentation, wherever it starts.
const WIDTH: usize = 80;

impl Printer<'_> {
    /// `let p = e` or `let rec f = e and g = e`
    #[inline(always)]
    pub(super) fn binding(&mut self, binding: &Binding) {
        match &binding.kind {
            BindingKind::Plain { pattern, value } => {
                self.write("let ");
                self.pattern(*pattern);
                self.bound_value(*value);
                if let PatternKind::Variable(binder) = self.core[*pattern].kind {
                    self.note_definition(binder);
                }
            }
            BindingKind::Recursive(group) => {
                for (index, definition) in group.iter().enumerate() {
                    if index > 0 {
                        self.newline();
                    }
                    self.write(if index == 0 { "let rec " } else { "and " });
                    self.name(self.core[definition.binder].name);
                    self.note_definition(definition.binder);
                    self.bound_value(definition.value);
                }
            }
        }
    }

    #[inline(never)]
    fn note_definition(&mut self, binder: BinderId) {
        self.has_own_range |= self.core.binder_name(binder) == "range";
    }

    #[inline(always)]
    fn bound_value(&mut self, value: ExprId) {
        if self.is_block(value) {
            self.write(" =");
            self.indented(value);
        } else {
            self.write(" = ");
            self.expression(value);
        }
    }

    pub(super) fn let_in(&mut self, bindings: &[Binding], body: ExprId, origin: Origin) {
        let had_own_range = self.has_own_range;
        for binding in bindings {
            let start = self.text.len();
            self.binding(binding);
            self.write(" in");
            self.note_piece(start, binding.span, origin);
            self.newline();
        }
        self.expression(body);
        self.has_own_range = had_own_range;
    }

    pub(super) fn with(&mut self, resource: Definition, body: ExprId) {
        self.write("with ");
        self.name(self.core[resource.binder].name);
        self.write(" = ");
        self.expression(resource.value);
        self.write(" in");
        self.newline();
        self.expression(body);
    }

    pub(super) fn region(&mut self, region: Ident, state: Option<BinderId>, body: ExprId) {
        self.write("region ");
        self.name(region.name);
        if let Some(state) = state {
            self.write(" loop ");
            self.name(self.core[state].name);
        }
        self.write(" {");
        self.indented(body);
        self.newline();
        self.write("}");
    }

    pub(super) fn conditional(&mut self, branches: &[Branch], mut otherwise: ExprId) {
        if let [only] = branches
            && !self.is_block(only.body)
            && !self.is_block(otherwise)
            && self.try_one_line(only, otherwise)
        {
            return;
        }
        // The chain goes on through every `if` that is the whole of an `else`.
        self.branches(branches);
        while let ExprKind::If { branches, otherwise: next } = &self.core[otherwise].kind {
            self.write("else ");
            self.branches(branches);
            otherwise = *next;
        }
        self.write("else");
        self.indented(otherwise);
    }

    #[inline(always)]
    fn branches(&mut self, branches: &[Branch]) {
        for (index, branch) in branches.iter().enumerate() {
            self.separate(index, "else ");
            self.condition(branch.condition);
            self.indented(branch.body);
            self.newline();
        }
    }

    /// An `if` that is too long makes any around it too long, so only the outermost needs a trial,
    /// and each trial stops at the margin. That keeps nested trials from multiplying.
    fn try_one_line(&mut self, branch: &Branch, otherwise: ExprId) -> bool {
        let (start, pieces) = (self.text.len(), self.pieces.as_ref().map_or(0, Vec::len));
        let (outer_limit, limit) = (self.trial_limit, start + WIDTH.saturating_sub(2 * self.depth));
        self.trial_limit = outer_limit.or(Some(limit));
        self.condition(branch.condition);
        self.write(" ");
        self.expression(branch.body);
        self.write(" else ");
        self.expression(otherwise);
        self.trial_limit = outer_limit;
        let is_kept = outer_limit.is_some() || self.text.len() <= limit;
        if !is_kept {
            self.text.truncate(start);
            self.pieces.iter_mut().for_each(|all| all.truncate(pieces));
        }
        is_kept
    }

    fn condition(&mut self, condition: ExprId) {
        self.write("if ");
        // Bare, this would start an `if let`.
        self.parenthesised_if(matches!(self.core[condition].kind, ExprKind::Let { .. }), condition);
        self.write(" then");
    }

    pub(super) fn match_expression(&mut self, scrutinee: ExprId, arms: &[Arm]) {
        self.write("match ");
        self.expression(scrutinee);
        self.write(" with");
        for (index, arm) in arms.iter().enumerate() {
            self.newline();
            self.write("| ");
            self.pattern(arm.pattern);
            self.depth += 1;
            if let Some(guard) = arm.guard {
                self.write(" when ");
                self.expression(guard);
            }
            self.write(" -> ");
            let would_take_next_arm = index + 1 < arms.len() && self.ends_in_match(arm.body);
            self.parenthesised_if(would_take_next_arm || self.leads_to_match(arm.body), arm.body);
            self.depth -= 1;
        }
    }

    /// Whether a `|` after this expression would be read as one more arm of it.
    pub(super) fn ends_in_match(&self, id: ExprId) -> bool {
        match self.core[id].kind {
            ExprKind::Match { .. } => true,
            ExprKind::Let { body, .. }
            | ExprKind::With { body, .. }
            | ExprKind::Fn { body, .. }
            | ExprKind::If { otherwise: body, .. } => self.ends_in_match(body),
            _ => false,
        }
    }

    /// Whether a `match` may give this block its value. Such an arm has parentheses, needed or not.
    fn leads_to_match(&self, id: ExprId) -> bool {
        match &self.core[id].kind {
            ExprKind::Match { .. } => true,
            ExprKind::Let { body, .. } | ExprKind::With { body, .. } | ExprKind::Region { body, .. } => {
                self.leads_to_match(*body)
            }
            ExprKind::If { branches, otherwise } => {
                branches.iter().any(|branch| self.leads_to_match(branch.body))
                    || self.leads_to_match(*otherwise)
            }
            _ => false,
        }
    }

    pub(super) fn is_block(&self, id: ExprId) -> bool {
        use ExprKind::*;
        matches!(self.core[id].kind, Let { .. } | If { .. } | Match { .. } | With { .. } | Region { .. })
    }

    #[inline(always)]
    fn indented(&mut self, id: ExprId) {
        self.depth += 1;
        self.newline();
        self.expression(id);
        self.depth -= 1;
    }
}
