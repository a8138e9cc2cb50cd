//! The checks that follow inference. Each is a pass of its own, so the typing rules need not know them.

mod borrows;
mod exhaustiveness;
mod recursion;
mod regions;
pub(crate) mod threads;

use tarn_desugar::{Core, Expr, ExprId, Program};
use tarn_syntax::Diagnostic;

use crate::{Prelude, Resolution, Type, TypePrinter, Typed};

/// Expects a program that resolved and typed without errors.
pub fn check(core: &Core, program: &Program, resolution: &Resolution, typed: &Typed) -> Vec<Diagnostic> {
    let mut pass = Pass { core, program, resolution, typed, diagnostics: Vec::new() };
    recursion::check(&mut pass);
    regions::check(&mut pass);
    borrows::check(&mut pass);
    threads::check(&mut pass);
    exhaustiveness::check(&mut pass);
    pass.diagnostics
}

struct Pass<'a> {
    core: &'a Core,
    program: &'a Program,
    resolution: &'a Resolution,
    typed: &'a Typed,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Pass<'a> {
    /// Every expression outside the prelude, children before parents.
    fn expressions(&self) -> impl Iterator<Item = (ExprId, &'a Expr)> + use<'a> {
        self.core.expressions.iter().skip(Prelude::get().core.expressions.len())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        crate::wording::add(&mut self.diagnostics, diagnostic);
    }

    fn show(&self, ty: Type) -> String {
        TypePrinter::new(self.core, self.resolution, self.typed).print(ty)
    }
}
