//! Views of scopes, typing derivations and subtyping.

mod export;
mod folding;
mod instance;
mod moments;
mod names;
mod pane;
mod proof;
mod relate;
mod scope_steps;
mod sentences;
mod tables;
mod terms;
mod tree_figure;
mod writer;

pub use export::{ProofFormat, rules_manual};
pub use folding::Folds;
pub use names::{NameRows, name_rows};
pub use pane::{Timeline, TypesView, types_view, whole_derivation};
pub use proof::{ContextLine, JudgementLine, JudgementPart, PartRole, ProofTree, Standing};
pub use relate::{
    Question, Relationship, SubtypesQuery, SubtypesView, relate, subtype_derivation, subtypes_view,
};
pub use tables::{SymbolTables, symbol_tables};

/// A stored step is an index, or negative for the last. Gives `None` for the last.
fn unless_last(step: i32, count: usize) -> Option<usize> {
    usize::try_from(step).ok().filter(|&index| index + 1 < count)
}

/// `name` with a subscript: `Γ₂`
fn numbered(name: char, number: usize) -> String {
    let digits = number.to_string();
    let lowered = digits.bytes().filter_map(|digit| char::from_u32('₀' as u32 + u32::from(digit - b'0')));
    std::iter::once(name).chain(lowered).collect()
}
