//! The cap on how much one pass reports.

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
