//! Making text fit in a sentence, a label or a row.

pub(crate) use tarn_semantics::wording::{counted, listed};

/// At most `length` characters, the last an ellipsis if any were left out.
pub(crate) fn shortened(text: &str, length: usize) -> String {
    match text.chars().nth(length) {
        Some(_) => text.chars().take(length.saturating_sub(1)).chain(['…']).collect(),
        None => text.into(),
    }
}

/// The start of `text` on one line, with line breaks and tabs made visible.
pub(crate) fn excerpt(text: &str, length: usize) -> String {
    let visible = |character| match character {
        '\n' => '↵',
        '\t' => '→',
        other if char::is_control(other) => '·',
        other => other,
    };
    shortened(text, length).chars().map(visible).collect()
}

/// Code or output for a sentence, in backticks that nothing inside it can close.
pub(crate) fn backticked(text: &str) -> String {
    format!("`{}`", excerpt(text, 120).replace('`', "ˋ"))
}
