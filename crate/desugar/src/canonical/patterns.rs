//! Patterns.

use super::Printer;
use crate::{Literal, Origin, PatternId, PatternKind};

impl Printer<'_> {
    pub(super) fn pattern(&mut self, id: PatternId) {
        let (core, start) = (self.core, self.text.len());
        match &core[id].kind {
            PatternKind::Wildcard => self.write("_"),
            PatternKind::Variable(binder) => self.name(core[*binder].name),
            PatternKind::Literal(Literal::Int(value @ ..0)) => self.hexadecimal(*value),
            PatternKind::Literal(literal) => self.literal(literal),
            PatternKind::Constructor { path, payload } => {
                self.path(path);
                if let Some(payload) = payload {
                    self.write(" ");
                    self.pattern_atom(*payload);
                }
            }
            PatternKind::Tuple(items) => {
                // Only the course notation can write a tuple of one.
                let (open, close) = if items.len() == 1 { ("<", ">") } else { ("(", ")") };
                self.write(open);
                self.patterns(items, ", ");
                self.write(close);
            }
            PatternKind::Record { path, fields } => {
                self.path(path);
                self.write(" { ");
                for (index, (field, pattern)) in fields.iter().enumerate() {
                    self.separate(index, ", ");
                    self.name(field.name);
                    self.write(" = ");
                    self.pattern(*pattern);
                }
                self.write(" }");
            }
            PatternKind::As { pattern, binder } => {
                self.pattern_atom(*pattern);
                self.write(" as ");
                self.name(core[*binder].name);
            }
            PatternKind::Or(alternatives) => self.patterns(alternatives, " | "),
        }
        self.note_piece(start, core[id].span, Origin::Written);
    }

    fn patterns(&mut self, patterns: &[PatternId], separator: &str) {
        for (index, &pattern) in patterns.iter().enumerate() {
            self.separate(index, separator);
            self.pattern(pattern);
        }
    }

    fn pattern_atom(&mut self, id: PatternId) {
        let is_compound = matches!(
            self.core[id].kind,
            PatternKind::As { .. } | PatternKind::Constructor { payload: Some(_), .. }
        );
        self.write_if(is_compound, "(");
        self.pattern(id);
        self.write_if(is_compound, ")");
    }
}
