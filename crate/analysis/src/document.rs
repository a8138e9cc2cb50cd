//! A Mere document, and each stage's result for it, computed when first asked for.

use std::cell::OnceCell;

use tarn_desugar::{Core, Program};
use tarn_syntax::{FileId, Project, Span, Tree};

use crate::{Diagnostic, Edit, Fix, Options, Positions, Related, Severity};

type ReadFile = Box<dyn Fn(&str) -> Option<String>>;

pub struct Document {
    source: String,
    options: Options,
    /// Asked for the files that `options.files` lacks.
    read_elsewhere: ReadFile,
    positions: OnceCell<Positions>,
    project: OnceCell<Project>,
    desugared: OnceCell<(Core, Program)>,
}

impl Document {
    pub fn new(source: String, options: Options) -> Self {
        Self::with_files(source, options, Box::new(|_| None))
    }

    /// For a caller that has a file system, and cannot know beforehand what will be imported.
    pub fn with_files(source: String, options: Options, read_elsewhere: ReadFile) -> Self {
        Document {
            source,
            options,
            read_elsewhere,
            positions: OnceCell::new(),
            project: OnceCell::new(),
            desugared: OnceCell::new(),
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn path(&self) -> &str {
        self.options.path.as_deref().unwrap_or("main.mere")
    }

    pub fn read_file(&self, path: &str) -> Option<String> {
        let given = self.options.files.as_ref().and_then(|files| files.get(path));
        given.cloned().or_else(|| (self.read_elsewhere)(path))
    }

    pub fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::new(&self.source))
    }

    pub fn project(&self) -> &Project {
        self.project
            .get_or_init(|| Project::parse(self.path(), self.source.clone(), &|path| self.read_file(path)))
    }

    pub fn tree(&self) -> &Tree {
        self.project().main()
    }

    fn desugared(&self) -> &(Core, Program) {
        self.desugared.get_or_init(|| {
            let mut core = Core::default();
            let program = tarn_desugar::desugar(self.project(), &mut core);
            (core, program)
        })
    }

    pub fn core(&self) -> &Core {
        &self.desugared().0
    }

    pub fn program(&self) -> &Program {
        &self.desugared().1
    }

    pub fn syntax_diagnostics(&self) -> Vec<Diagnostic> {
        self.report(&self.project().diagnostics)
    }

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
        diagnostic
            .related
            .extend(found.related.iter().filter_map(|(span, message)| self.place(*span, message)));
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
