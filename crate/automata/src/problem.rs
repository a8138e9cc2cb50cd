//! What the readers have to say about a text.

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// What was probably meant in place of `span`.
    pub replacement: Option<String>,
}

impl Problem {
    pub fn error(span: Span, message: impl ToString) -> Self {
        Self { severity: Severity::Error, message: message.to_string(), span, replacement: None }
    }

    pub fn warning(span: Span, message: impl ToString) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn hint(span: Span, message: impl ToString) -> Self {
        Self { severity: Severity::Hint, ..Self::error(span, message) }
    }

    pub fn suggest(self, replacement: impl Into<String>) -> Self {
        Self { replacement: Some(replacement.into()), ..self }
    }
}

/// A reader's result. There is a value unless one of the problems is an error.
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    pub value: Option<T>,
    pub problems: Vec<Problem>,
}

impl<T> Parsed<T> {
    pub fn new(result: Result<T, Problem>, mut problems: Vec<Problem>) -> Self {
        let value = result.map_err(|error| problems.push(error)).ok();
        problems.sort_by_key(|problem| problem.span.start);
        problems.dedup();
        let failed = problems.iter().any(|problem| problem.severity == Severity::Error);
        Self { value: value.filter(|_| !failed), problems }
    }
}
