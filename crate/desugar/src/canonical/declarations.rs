//! Programs and declarations.

use super::Printer;
use crate::*;

impl Printer<'_> {
    pub(super) fn program(&mut self, program: &Program) {
        self.declarations(&program.declarations);
        let is_unit = |&result: &ExprId| matches!(self.core[result].kind, ExprKind::Literal(Literal::Unit));
        match program.result.filter(|result| !is_unit(result)) {
            Some(result) => {
                self.separate(program.declarations.len(), "\n\n");
                self.expression(result);
            }
            None => self.write_if(program.declarations.is_empty(), "()"),
        }
        self.write("\n");
    }

    fn declarations(&mut self, declarations: &[Declaration]) {
        for (index, declaration) in declarations.iter().enumerate() {
            if index > 0 {
                self.write("\n");
                self.newline();
            }
            let start = self.text.len();
            self.declaration(&declaration.kind);
            self.note_piece(start, declaration.span, Origin::Written);
        }
    }

    fn declaration(&mut self, kind: &DeclarationKind) {
        match kind {
            DeclarationKind::Module { name, declarations } => return self.module(name, declarations),
            DeclarationKind::Trait(declared) => return self.trait_declaration(declared),
            DeclarationKind::Impl(declared) => return self.impl_declaration(declared),
            DeclarationKind::Let(binding) => self.binding(binding),
            DeclarationKind::Type(declared) => self.type_declaration(declared),
            DeclarationKind::Signature { name, parameters } => {
                self.write("signature ");
                self.name(name.name);
                self.typed_names(" = (", parameters, ")");
            }
            DeclarationKind::Extern { binder, annotation } => {
                self.write("extern fn ");
                self.name(self.core[*binder].name);
                self.write(": ");
                self.type_expression(*annotation);
            }
            DeclarationKind::Open(path) => {
                self.write("open ");
                self.path(path);
            }
            DeclarationKind::Import { path, declarations } => {
                self.write("import ");
                self.string(path);
                self.note_types(declarations);
            }
        }
        self.write(";");
    }

    fn note_types(&mut self, imported: &[Declaration]) {
        for declaration in imported {
            match &declaration.kind {
                DeclarationKind::Type(declared) => self.note_type(declared),
                DeclarationKind::Module { declarations, .. }
                | DeclarationKind::Import { declarations, .. } => self.note_types(declarations),
                _ => {}
            }
        }
    }

    fn note_type(&mut self, declared: &TypeDeclaration) {
        match &declared.body {
            TypeBody::Record(_) | TypeBody::View(_) => _ = self.records.insert(declared.name.name),
            TypeBody::Variants(variants) => {
                for (constructor, payload) in variants {
                    match payload {
                        Some(_) => self.constructors_with_payload.insert(constructor.name),
                        None => self.constructors_with_payload.remove(&constructor.name),
                    };
                }
            }
            _ => {}
        }
    }

    fn type_declaration(&mut self, declared: &TypeDeclaration) {
        self.note_type(declared);
        match &declared.body {
            TypeBody::Extern => {
                self.write("extern type ");
                self.name(declared.name.name);
            }
            TypeBody::View(fields) => {
                self.write("view ");
                self.name(declared.name.name);
                self.write("[");
                self.name(declared.parameters[0].name);
                self.typed_names("] { ", fields, " }");
            }
            TypeBody::Record(fields) => {
                self.type_head(declared);
                self.typed_names("{ ", fields, " }");
            }
            TypeBody::Alias(body) => {
                self.type_head(declared);
                self.type_expression(*body);
            }
            TypeBody::Variants(variants) => {
                self.type_head(declared);
                self.variants(variants);
            }
        }
    }

    /// `drop type ('a, 'b) t = `
    fn type_head(&mut self, declared: &TypeDeclaration) {
        self.write(match declared.modifier {
            Some(Modifier::Drop) => "drop type ",
            Some(Modifier::Sync) => "sync type ",
            Some(Modifier::Local) => "local type ",
            None => "type ",
        });
        let count = declared.parameters.len();
        self.write_if(count > 1, "(");
        for (index, parameter) in declared.parameters.iter().enumerate() {
            self.separate(index, ", ");
            self.name(parameter.name);
        }
        self.write_if(count > 1, ")");
        self.write_if(count > 0, " ");
        self.name(declared.name.name);
        self.write(" = ");
    }

    fn variants(&mut self, variants: &[(Ident, Option<TypeExprId>)]) {
        // Without its bar, a lone constructor would be an alias.
        self.write_if(matches!(variants, [(_, None)]), "| ");
        for (index, (constructor, payload)) in variants.iter().enumerate() {
            self.separate(index, " | ");
            self.name(constructor.name);
            if let Some(payload) = payload {
                self.write(" of ");
                self.type_expression(*payload);
            }
        }
    }

    fn typed_names(&mut self, open: &str, names: &[(Ident, TypeExprId)], close: &str) {
        self.write(open);
        for (index, (name, annotation)) in names.iter().enumerate() {
            self.separate(index, ", ");
            self.name(name.name);
            self.write(": ");
            self.type_expression(*annotation);
        }
        self.write(close);
    }

    fn module(&mut self, name: &Ident, declarations: &[Declaration]) {
        self.write("module ");
        self.name(name.name);
        let whole = (!declarations.is_empty()).then_some(declarations);
        self.members(whole.as_slice(), |printer, declarations| printer.declarations(declarations));
    }

    fn trait_declaration(&mut self, declared: &TraitDeclaration) {
        self.write("trait ");
        for (index, name) in [&declared.name].into_iter().chain(&declared.supertraits).enumerate() {
            self.separate(index, if index == 1 { " : " } else { ", " });
            self.name(name.name);
            self.write(" ");
            self.name(declared.parameter.name);
        }
        self.members(&declared.methods, |printer, method| {
            printer.name(printer.core[method.binder].name);
            printer.write(" : ");
            printer.type_expression(method.annotation);
            if let Some(default) = method.default {
                printer.write(" = ");
                printer.expression(default.value);
            }
            printer.write(";");
        });
    }

    fn impl_declaration(&mut self, declared: &ImplDeclaration) {
        self.write("impl ");
        self.name(declared.trait_name.name);
        self.write(" ");
        self.type_expression(declared.target);
        self.members(&declared.methods, |printer, (name, value)| {
            printer.name(name.name);
            printer.write(" = ");
            printer.expression(*value);
            printer.write(";");
        });
    }

    /// Braces with a member on each line, or with an empty line.
    fn members<T>(&mut self, members: &[T], print: impl Fn(&mut Self, &T)) {
        self.write(if members.is_empty() { " {\n" } else { " {" });
        self.depth += 1;
        for member in members {
            self.newline();
            print(self, member);
        }
        self.depth -= 1;
        self.newline();
        self.write("}");
    }
}
