//! One document in, views out.
//!
//! The stages below this crate speak in bytes, arena indices and their own error types. Here they
//! become plain data with UTF-16 offsets, which the wasm exports and the command line both hand on.

pub mod course;
pub mod editor;
pub mod formatting;
pub mod lexical;
pub mod parsing;
pub mod running;
pub mod typing;

mod diagnostic;
mod document;
mod options;
mod positions;
mod report;
mod verdict;
mod wording;

pub use diagnostic::{Diagnostic, Edit, Fix, Related, Severity};
pub use document::Document;
pub use options::{Options, Style, Typing};
pub use positions::Positions;
