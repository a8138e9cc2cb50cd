//! The formatted text, with its changes from the source and the reason for each parenthesis.

use rustc_hash::FxHashMap;
use tarn_format::parentheses::{self, Need};
use tarn_syntax::Tree;

use super::listing::{self, LineChange, ListedLine, Listing};
use super::words::Words;
use super::{Manner, format, reasons, reparse};
use crate::parsing::Interval;
use crate::{Document, Style};

/// Only the source style has changes to show: the canonical one rewrites everything.
pub fn formatted_lines(document: &Document, manner: Manner, rows: Interval, with_changes: bool) -> Listing {
    let formatted = format(document, manner);
    let Some(text) = formatted.text else {
        return Listing { diagnostics: formatted.diagnostics, ..Listing::default() };
    };
    let again = reparse(document, &text);
    let (old, new) = (Side::new(document.tree()), Side::new(again.main()));
    let lines = if with_changes && manner.style == Style::Source {
        changes(&Words::of(document.source()).lines(), &Words::of(&text).lines())
    } else {
        (0..new.lines.len()).map(|index| (LineChange::Kept, index)).collect()
    };
    let rows = listing::clamp(rows, lines.len());
    let list = |&(change, index): &(LineChange, usize)| {
        if change == LineChange::Removed { &old } else { &new }.line(index, change)
    };
    Listing {
        count: lines.len() as u32,
        first: rows.start as u32,
        lines: lines[rows].iter().map(list).collect(),
        ..Listing::default()
    }
}

/// The text before formatting, or after.
struct Side<'t> {
    tree: &'t Tree,
    lines: Vec<std::ops::Range<usize>>,
    /// By the byte offset of either parenthesis.
    needs: FxHashMap<u32, Need>,
}

impl<'t> Side<'t> {
    fn new(tree: &'t Tree) -> Self {
        let mut needs = FxHashMap::default();
        parentheses::judge(tree, |pair, need| {
            needs.extend([(pair.span().from, need), (pair.span().to - 1, need)])
        });
        Side { tree, lines: listing::line_ranges(tree.source()), needs }
    }

    fn line(&self, index: usize, change: LineChange) -> ListedLine {
        let tokens = listing::cut(
            self.tree.source(),
            self.tree.tokens(),
            self.lines[index].clone(),
            |offset, token| {
                if matches!(token.text.as_str(), "(" | ")") {
                    token.note = Some(
                        self.needs.get(&offset).map_or_else(reasons::syntax, |&need| reasons::explain(need)),
                    );
                }
            },
        );
        ListedLine { change, tokens }
    }
}

/// A diff in one pass. Each line comes with the number of words before it, which says which text is
/// behind. The index is into `old` for a removed line, and otherwise into `new`.
fn changes(old: &[(usize, &str)], new: &[(usize, &str)]) -> Vec<(LineChange, usize)> {
    let (mut lines, mut added) = (Vec::new(), Vec::new());
    let (mut in_old, mut in_new) = (0, 0);
    loop {
        match (old.get(in_old), new.get(in_new)) {
            (None, None) => break,
            (Some(before), Some(after)) if before == after => {
                lines.append(&mut added);
                lines.push((LineChange::Kept, in_new));
                (in_old, in_new) = (in_old + 1, in_new + 1);
            }
            (Some(before), after) if after.is_none_or(|after| before.0 <= after.0) => {
                // Where both texts start a line at one word, the change before it is complete.
                if after.is_some_and(|after| before.0 == after.0) {
                    lines.append(&mut added);
                }
                lines.push((LineChange::Removed, in_old));
                in_old += 1;
            }
            _ => {
                added.push((LineChange::Added, in_new));
                in_new += 1;
            }
        }
    }
    lines.append(&mut added);
    lines
}
