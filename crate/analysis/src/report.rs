//! From the stages' spans and diagnostics to the document's offsets and diagnostics.

use tarn_syntax::{FileId, Span, Tree};

use crate::{Diagnostic, Document, Edit, Fix, Related, Severity};

impl Document {
    /// UTF-16 offsets for a span of the document itself.
    pub fn range(&self, span: Span) -> (u32, u32) {
        (self.positions().to_utf16(span.from), self.positions().to_utf16(span.to))
    }

    /// A place in any file of the project. `None` in the prelude.
    pub fn place(&self, span: Span, message: impl Into<String>) -> Option<Related> {
        let tree = self.project().tree(span.file)?;
        let is_imported = span.file != FileId::MAIN;
        let utf16 = |byte: u32| tree.source()[..byte as usize].encode_utf16().count() as u32;
        let (from, to) = if is_imported { (utf16(span.from), utf16(span.to)) } else { self.range(span) };
        Some(Related { message: message.into(), path: is_imported.then(|| tree.path().to_owned()), from, to })
    }

    /// Turns the stages' diagnostics into the document's, in source order. One in an imported file
    /// is shown at the `import`, with its true place first among the related ones.
    pub fn report<'a>(
        &self,
        found: impl IntoIterator<Item = &'a tarn_syntax::Diagnostic>,
    ) -> Vec<Diagnostic> {
        let mut diagnostics: Vec<_> = found.into_iter().filter_map(|found| self.convert(found)).collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.from);
        diagnostics
    }

    fn convert(&self, found: &tarn_syntax::Diagnostic) -> Option<Diagnostic> {
        let severity = match found.severity {
            tarn_syntax::Severity::Error => Severity::Error,
            tarn_syntax::Severity::Warning => Severity::Warning,
            tarn_syntax::Severity::Hint => Severity::Hint,
        };
        let is_imported = found.span.file != FileId::MAIN;
        if is_imported && severity == Severity::Hint {
            return None;
        }
        let importers = std::iter::successors(Some(found.span), |span| self.project().importer_of(span.file));
        let (from, to) =
            importers.last().filter(|span| span.file == FileId::MAIN).map_or((0, 0), |span| self.range(span));
        let mut diagnostic = Diagnostic::new(severity, &found.message, from, to);
        if is_imported {
            diagnostic.related.extend(self.place(found.span, &found.message));
            let path = self.project().tree(found.span.file).map_or("the prelude", Tree::path);
            diagnostic.message = format!("In {path}: {}", found.message);
        }
        let related = found.related.iter().filter_map(|(span, message)| self.place(*span, message));
        diagnostic.related.extend(related);
        diagnostic.fix = found.fix.as_ref().and_then(|fix| self.convert_fix(fix));
        Some(diagnostic)
    }

    fn convert_fix(&self, fix: &tarn_syntax::Fix) -> Option<Fix> {
        let edits = fix.edits.iter().map(|(span, insert)| {
            let (from, to) = (span.file == FileId::MAIN).then(|| self.range(*span))?;
            Some(Edit { from, to, insert: insert.clone() })
        });
        Some(Fix { title: fix.title.clone(), edits: edits.collect::<Option<_>>()? })
    }
}

/// Turns places into `line:column`.
pub(crate) struct Lines<'a> {
    source: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(source: &'a str) -> Lines<'a> {
        let later = source.match_indices('\n').map(|(at, _)| at + 1);
        Lines { source, starts: [0].into_iter().chain(later).collect() }
    }

    /// The line that holds a byte, counting from 1.
    pub fn number(&self, byte: u32) -> usize {
        self.starts.partition_point(|&start| start <= byte as usize)
    }

    pub fn place(&self, span: Span) -> String {
        let line = self.number(span.from);
        let before = &self.source[self.starts[line - 1]..span.from as usize];
        format!("{line}:{}", before.trim_start_matches('\u{feff}').chars().count() + 1)
    }
}
