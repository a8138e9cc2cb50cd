//! Places in source files, and what a stage has to say about them.

use std::ops::Range;

/// A file's position in its [`Project`](crate::Project).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

impl FileId {
    pub const MAIN: Self = Self(0);
    /// The library that every program sees. It belongs to no project.
    pub const PRELUDE: Self = Self(u32::MAX);
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub from: u32,
    pub to: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub fn until(self, last: Span) -> Span {
        Span { to: last.to.max(self.from), ..self }
    }

    pub fn start(self) -> Span {
        Span { to: self.from, ..self }
    }

    pub fn end(self) -> Span {
        Span { from: self.to, ..self }
    }

    pub fn covers(self, inner: Span) -> bool {
        self.file == inner.file && self.from <= inner.from && inner.to <= self.to
    }

    pub fn range(self) -> Range<usize> {
        self.from as usize..self.to as usize
    }

    /// Whether a cursor at `offset` is inside the span or at either end of it.
    pub fn touches(self, offset: u32) -> bool {
        self.from <= offset && offset <= self.to
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub related: Vec<(Span, String)>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// Replacements, in source order.
    pub edits: Vec<(Span, String)>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Self { severity, span, message: message.into(), related: Vec::new(), fix: None }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push((span, message.into()));
        self
    }

    pub fn fix(mut self, title: impl Into<String>, edits: &[(Span, &str)]) -> Self {
        let edits = edits.iter().map(|&(span, text)| (span, text.to_owned())).collect();
        self.fix = Some(Fix { title: title.into(), edits });
        self
    }

    pub fn fix_by_replacing(self, span: Span, text: &str) -> Self {
        let title = match text.trim() {
            "" => "Remove it".to_owned(),
            shown if span.from == span.to => format!("Insert `{shown}`"),
            shown => format!("Change to `{shown}`"),
        };
        self.fix(title, &[(span, text)])
    }

    pub fn fix_by_parenthesising(self, span: Span) -> Self {
        self.fix("Add parentheses", &[(span.start(), "("), (span.end(), ")")])
    }
}
