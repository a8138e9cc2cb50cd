//! Something that a name can stand for, and how it is described.

use tarn_desugar::BinderId;
use tarn_semantics::{Class, Constructor, DataId, Prelude};
use tarn_syntax::{Span, TokenKind, Tree, tokenize};

use crate::Document;

#[derive(Clone, Copy)]
pub(super) enum Definition {
    Variable(BinderId),
    Constructor(Constructor),
    Type(DataId),
    /// A record and a place among its members.
    Field(DataId, usize),
}

impl Definition {
    pub fn name(self, document: &Document) -> &str {
        &document.core()[self.ident(document).name]
    }

    pub fn span(self, document: &Document) -> Span {
        self.ident(document).span
    }

    fn ident(self, document: &Document) -> tarn_desugar::Ident {
        let resolution = document.resolution();
        match self {
            Definition::Variable(binder) => {
                let binder = document.core()[binder];
                tarn_desugar::Ident { name: binder.name, span: binder.span }
            }
            Definition::Constructor(constructor) => resolution[constructor].name,
            Definition::Type(data) => resolution[data].name,
            Definition::Field(data, index) => resolution[data].members[index].name,
        }
    }

    /// A variable's or field's type, or the gist of a declaration.
    pub fn detail(self, document: &Document) -> String {
        let (core, resolution, typed) = (document.core(), document.resolution(), document.typed());
        let mut printer = document.type_printer(typed);
        let mut declaration = |data: DataId| {
            let parameters: Vec<_> = typed.parameters(data).iter().map(|&it| printer.print(it)).collect();
            let name = &core[resolution[data].name.name];
            match &parameters[..] {
                _ if resolution[data].has_region => format!("type {name}[{}]", parameters.join(", ")),
                [] => format!("type {name}"),
                [only] => format!("type {only} {name}"),
                _ => format!("type ({}) {name}", parameters.join(", ")),
            }
        };
        match self {
            Definition::Variable(binder) => {
                let mut text = printer.print(typed.type_of_binder(binder));
                for (index, (class, variable)) in typed.constraints(binder).enumerate() {
                    let class = match class {
                        Class::Trait(id) => &core[resolution.traits[id].name.name],
                        Class::Send => "Send",
                        Class::Length => "a length",
                    };
                    text += &format!(
                        "{} {} has {class}",
                        if index == 0 { " where" } else { "," },
                        printer.print(variable)
                    );
                }
                text
            }
            Definition::Constructor(Constructor { data, index }) => {
                let head = declaration(data);
                let payload =
                    typed.members(data)[index as usize].map(|ty| format!(" of {}", printer.print(ty)));
                let others = if resolution[data].members.len() > 1 { " | …" } else { "" };
                format!("{head} = {}{}{others}", self.name(document), payload.unwrap_or_default())
            }
            Definition::Type(data) => declaration(data),
            Definition::Field(data, index) => printer.print(typed.members(data)[index].unwrap_or_default()),
        }
    }

    /// The comment right above the definition, if nothing but its keywords shares its line.
    pub fn doc(self, document: &Document) -> Option<String> {
        let span = self.span(document);
        let source = document.project().tree(span.file).map_or(Prelude::SOURCE, Tree::source);
        let mut lines = source[..span.from as usize].rsplit('\n');
        let start = tokenize(lines.next()?);
        let introduces = |kind: &TokenKind| {
            use TokenKind::*;
            matches!(
                kind,
                Whitespace
                    | Let
                    | Rec
                    | And
                    | Type
                    | Drop
                    | View
                    | Bar
                    | TypeVariable
                    | LeftParen
                    | Comma
                    | RightParen
            )
        };
        let is_extern = start.kinds().contains(&TokenKind::Extern);
        if !is_extern && !start.kinds().iter().all(introduces) {
            return None;
        }
        let mut comment: Vec<&str> =
            lines.map_while(|line| line.trim().strip_prefix("//")).map(str::trim).collect();
        comment.reverse();
        (!comment.is_empty()).then(|| comment.join(" "))
    }
}
