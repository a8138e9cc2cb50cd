//! Diagnostics as callers see them. Offsets are UTF-16 code units.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub from: u32,
    pub to: u32,
    /// Other places that explain this one.
    pub related: Vec<Related>,
    /// Present when there is just one sensible repair.
    pub fix: Option<Fix>,
    /// The program would pass with the `subtyping` setting.
    pub offers_subtyping: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Related {
    pub message: String,
    /// The imported file that the offsets refer to, or null for the document itself.
    pub path: Option<String>,
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Fix {
    pub title: String,
    /// In source order, with offsets into the unchanged text.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Edit {
    pub from: u32,
    pub to: u32,
    pub insert: String,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>, from: u32, to: u32) -> Self {
        Self {
            severity,
            message: message.into(),
            from,
            to,
            related: Vec::new(),
            fix: None,
            offers_subtyping: false,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
