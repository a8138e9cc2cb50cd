//! Small helpers for writing messages.

use tarn_syntax::Diagnostic;

/// Past this many diagnostics from one pass, the rest help nobody.
const MAX_DIAGNOSTICS: usize = 100;

/// Whether a pass should still word what it finds.
pub(crate) fn has_room(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.len() < MAX_DIAGNOSTICS || diagnostics.last().is_some_and(|last| !last.is_error())
}

/// Adds a diagnostic if there is room. Warnings never crowd out an error.
pub(crate) fn add(diagnostics: &mut Vec<Diagnostic>, diagnostic: Diagnostic) {
    if diagnostics.len() < MAX_DIAGNOSTICS || diagnostic.is_error() && has_room(diagnostics) {
        diagnostics.push(diagnostic);
    }
}

/// The candidate that `wanted` is most likely a slip for.
pub(crate) fn closest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = wanted.len().min(9) / 3;
    let plausible = candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(wanted.len()) <= allowed && name.len() < 100);
    let distance = |name: &str| strsim::osa_distance(&name.to_lowercase(), &wanted.to_lowercase());
    let best = plausible.map(|name| (distance(name), name)).min()?;
    (best.0 <= allowed && best.1 != wanted).then_some(best.1)
}

/// "`a`, `b` and `c`", cut short if there are many.
pub(crate) fn listing<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 6;
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    if names.len() > SHOWN {
        let more = format!("{} more", names.len() - SHOWN + 1);
        names.splice(SHOWN - 1.., [more]);
    }
    listed(&names)
}

/// "a, b and c"
pub fn listed(items: &[String]) -> String {
    match items {
        [leading @ .., last] if !leading.is_empty() => format!("{} and {last}", leading.join(", ")),
        _ => items.concat(),
    }
}

/// "1 argument", "2 arguments"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
