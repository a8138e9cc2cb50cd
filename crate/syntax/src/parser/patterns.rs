//! The grammar of patterns.

use super::messages::{Expected, Mistake};
use super::{Marker, Parser};
use crate::NodeKind;
use crate::TokenKind::*;

impl Parser<'_, '_> {
    /// `p | q`, which stands only at the top of an arm.
    pub(super) fn or_pattern(&mut self) {
        let marker = self.start();
        self.pattern();
        if self.at(Bar) {
            while self.eat(Bar) {
                self.pattern();
            }
            self.finish(marker, NodeKind::OrPattern);
        }
    }

    /// `p` or `p as x`
    pub(super) fn pattern(&mut self) {
        self.nested(Self::whole_pattern);
    }

    fn whole_pattern(&mut self) {
        let marker = self.start();
        self.plain_pattern(marker);
        if self.eat(As) {
            self.name("a name");
            self.finish(marker, NodeKind::AsPattern);
        }
    }

    fn plain_pattern(&mut self, marker: Marker) {
        match self.current() {
            Underscore => self.leaf(NodeKind::WildcardPattern),
            Name if self.peek(1) != Dot => self.leaf(NodeKind::VariablePattern),
            Name | UpperName => self.named_pattern(marker),
            Int | String | Char | True | False => self.leaf(NodeKind::LiteralPattern),
            LeftParen if self.peek(1) == RightParen => {
                self.bump();
                self.bump();
                self.finish(marker, NodeKind::LiteralPattern);
            }
            LeftParen => {
                self.separated(RightParen, Self::pattern);
                let is_tuple = self.orphans.len() - marker.orphans > 1;
                self.finish(
                    marker,
                    if is_tuple { NodeKind::TuplePattern } else { NodeKind::ParenthesisedPattern },
                );
            }
            LeftBracket => self.list_pattern(marker),
            _ if self.at_angle_tuple() => self.angle_tuple(NodeKind::TuplePattern, Self::pattern),
            _ => {
                self.unexpected(Expected::Pattern);
                self.skip_keyword_meant_as_name();
                self.finish(marker, NodeKind::Missing);
            }
        }
    }

    /// `Some p` or `P { x = p }`
    fn named_pattern(&mut self, marker: Marker) {
        let module = self.module_prefix();
        let (name, is_upper) = (self.text(0), self.at(UpperName));
        let is_record = self.loader.declared.records.contains(name);
        if !is_upper && !is_record {
            self.mistake(Mistake::QualifiedVariablePattern);
        }
        self.bump();
        self.finish(marker, NodeKind::Path);
        if is_record {
            self.fields(Self::field_pattern);
            return self.finish(marker, NodeKind::RecordPattern);
        }
        let has_payload = self.loader.declared.has_payload(module, name);
        let first = self.span(0);
        if self.current().starts_pattern() || self.at_angle_tuple() {
            match has_payload {
                Some(true) if self.at(LeftBracket) => {
                    self.pattern();
                    self.mistake(Mistake::NeedsParentheses(first));
                }
                Some(true) => self.operand(Self::whole_pattern),
                _ => {
                    self.mistake(Mistake::UnwantedPayload { is_declared: has_payload.is_some() });
                    self.pattern();
                }
            }
        }
        self.finish(marker, NodeKind::ConstructorPattern);
    }

    /// `x = p`
    fn field_pattern(&mut self) {
        let marker = self.start();
        self.name("a field");
        self.expect(Equals, AFTER_FIELD_IN_PATTERN);
        self.pattern();
        self.finish(marker, NodeKind::FieldPattern);
    }

    /// `[]`, `[p, q]` or `[p, ...rest]`
    fn list_pattern(&mut self, marker: Marker) {
        if self.peek(1) == RightBracket {
            self.bump();
            self.bump();
        } else {
            self.separated(
                RightBracket,
                |parser| if parser.at(Ellipsis) { parser.rest() } else { parser.pattern() },
            );
        }
        self.finish(marker, NodeKind::ListPattern);
    }

    /// `...rest` or `..._`
    fn rest(&mut self) {
        let marker = self.start();
        self.bump();
        match self.current() {
            Underscore => self.leaf(NodeKind::WildcardPattern),
            Name | UpperName => self.leaf(NodeKind::VariablePattern),
            _ => self.missing(Expected::Name("a name or `_` for the rest of the list")),
        }
        self.finish(marker, NodeKind::RestPattern);
        if self.at(Comma) {
            self.mistake(Mistake::RestNotLast);
        }
    }
}

pub(super) const AFTER_FIELD_IN_PATTERN: &str = "and a pattern after the field's name";
