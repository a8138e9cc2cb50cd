//! The resolver's errors, and their wording.

use tarn_desugar::*;
use tarn_syntax::{Diagnostic, Span};

use super::{Constructor, DataId, Resolution, Resolver, Shape, TraitId};
use crate::wording::{closest, counted, listing};

pub(super) enum NameError<'a> {
    Variable(&'a Path),
    Constructor(&'a Path),
    Type(&'a Path),
    Module(&'a Path),
    Trait(Name),
    TypeVariable(Name),
    NotARecord(&'a Path),
    NotARegion,
    Field(DataId, Name),
    MissingFields(DataId, Vec<Name>),
    /// Given without its payload, or with one that it does not take.
    Payload(Constructor),
    Arity(DataId, usize),
    Twice {
        what: &'static str,
        name: Name,
        first: Span,
    },
    TwiceInGroup(BinderId),
    NotInEveryAlternative(Name),
    ImplBeforeTrait(TraitId),
    StrayMethod(TraitId, Name),
    MissingMethods(TraitId, Vec<Name>),
    CyclicTrait(TraitId),
}

/// Names from other languages, and Mere's word for the same thing.
const TRANSLATIONS: &[(&str, &str)] = &[
    ("True", "true"),
    ("False", "false"),
    ("Just", "Some"),
    ("Nothing", "None"),
    ("Error", "Err"),
    ("null", "None"),
    ("nil", "[]"),
    ("println", "print"),
    ("print_endline", "print"),
    ("print_string", "print_no_nl"),
    ("string_of_int", "str_of_int"),
    ("int_of_string", "int_of_str"),
    ("string_of_float", "str_of_float"),
    ("to_string", "show"),
    ("failwith", "fail"),
    ("length", "len"),
    ("mod", "%"),
    ("or", "||"),
    ("elif", "else if"),
];

const TYPE_TRANSLATIONS: &[(&str, &str)] = &[
    ("string", "str"),
    ("String", "str"),
    ("char", "str"),
    ("boolean", "bool"),
    ("double", "float"),
    ("f64", "float"),
    ("integer", "int"),
    ("i32", "int"),
    ("i64", "int"),
    ("void", "unit"),
];

impl<'a> Resolver<'a> {
    pub(super) fn describe(&self, span: Span, error: NameError) -> Diagnostic {
        let (core, out) = (self.core, &self.out);
        let at = |message: String| Diagnostic::error(span, message);
        let data_name = |data: DataId| &core[out[data].name.name];
        let trait_name = |id: TraitId| &core[out.traits[id].name.name];
        let names = |names: &[Name]| listing(names.iter().map(|&name| &core[name]));
        match error {
            NameError::Variable(path) => self.unknown_variable(span, path),
            NameError::Constructor(path) => self.unknown_constructor(span, path),
            NameError::Type(path) => self.unknown_type(span, path),
            NameError::Module(path) => {
                at(format!("No module `{}` can be reached from here.", core.path_text(path)))
            }
            NameError::Trait(name) => {
                let known = out.trait_names.keys().map(|&name| &core[name]);
                suggest(at(format!("There is no trait `{}`.", &core[name])), closest(&core[name], known))
            }
            NameError::TypeVariable(name) => {
                at(format!("`{}` is not a parameter of this declaration.", &core[name]))
            }
            NameError::NotARecord(path) => at(format!("`{}` is not a record type.", core.path_text(path))),
            NameError::NotARegion => at("A region's name belongs here, as in `Vec[R, int]`.".to_owned()),
            NameError::Field(record, name) => out.unknown_field(core, record, Ident { name, span }),
            NameError::MissingFields(record, absent) => {
                at(format!("This `{}` gives no value for {}.", data_name(record), names(&absent)))
            }
            NameError::Payload(constructor) => {
                let name = &core[out[constructor].name.name];
                let message = match out[constructor].annotation {
                    Some(_) => format!(
                        "`{name}` needs its payload right after it, in parentheses unless it is one word or number. \
                         A constructor is not a function: to pass one, write `fn x -> {name} x`."
                    ),
                    None => format!("`{name}` takes no payload."),
                };
                at(message).related(out[constructor].name.span, "It is declared here.")
            }
            NameError::Arity(data, given) => {
                let wanted = counted(out[data].parameters.len(), "argument");
                at(format!(
                    "`{}` takes {wanted}, not {given}: write `{}`.",
                    data_name(data),
                    self.usage(data)
                ))
            }
            NameError::Twice { what, name, first } => {
                at(format!("The {what} `{}` is given twice.", &core[name]))
                    .related(first, "It is first given here.")
            }
            NameError::TwiceInGroup(first) => {
                let message =
                    format!("This `let rec` defines `{}` twice. The last one wins.", core.binder_name(first));
                Diagnostic::warning(span, message).related(core[first].span, "This one is never used.")
            }
            NameError::NotInEveryAlternative(name) => at(format!(
                "`{}` is bound in only some alternatives. Each must bind the same names.",
                &core[name]
            )),
            NameError::ImplBeforeTrait(id) => {
                at(format!("This `impl` must come after the trait `{}`.", trait_name(id)))
                    .related(out.traits[id].name.span, "It is declared here.")
            }
            NameError::StrayMethod(id, name) => {
                let known = out.traits[id].methods.iter().map(|method| core.binder_name(method.binder));
                let message = format!("The trait `{}` has no method `{}`.", trait_name(id), &core[name]);
                suggest(at(message), closest(&core[name], known))
            }
            NameError::MissingMethods(id, absent) => at(format!(
                "To implement `{}`, define {}: the trait gives no default.",
                trait_name(id),
                names(&absent)
            )),
            NameError::CyclicTrait(id) => {
                at(format!("The supertraits of `{}` run in a circle.", trait_name(id)))
            }
        }
    }

    fn unknown_variable(&self, span: Span, path: &Path) -> Diagnostic {
        let (core, text) = (self.core, &self.core[path.name]);
        let at = |message: String| Diagnostic::error(span, message);
        if !path.modules.is_empty() {
            let members = self
                .module(&path.modules)
                .into_iter()
                .flat_map(|module| self.out.modules[module].members.keys());
            let last = Span { from: span.to - text.len() as u32, ..span };
            let message =
                format!("The module `{}` has no `{text}`.", &core[path.modules[path.modules.len() - 1]]);
            return suggest(
                Diagnostic::error(last, message),
                closest(text, members.map(|&name| &core[name])),
            );
        }
        let is_named = |&binder: &BinderId| core[binder].name == path.name;
        let is_itself =
            |&&pattern: &&PatternId| matches!(&core[pattern].kind, PatternKind::Variable(it) if is_named(it));
        if let Some(&itself) = self.defining.iter().rfind(is_itself) {
            return at(format!(
                "`{text}` is not in scope in its own definition. A recursive function needs `let rec`."
            ))
            .fix_by_replacing(core[itself].span.start(), "rec ");
        }
        if let Some(qualified) = self.qualified(path.name) {
            return at(format!("`{text}` is inside a module. Write `{qualified}`, or `open` the module."))
                .fix_by_replacing(span, &qualified);
        }
        if let Some(diagnostic) = translate(span, text, TRANSLATIONS) {
            return diagnostic;
        }
        let namesakes = core.binders.values().filter(|it| it.name == path.name && it.span.file == span.file);
        match namesakes.min_by_key(|it| it.span.from.abs_diff(span.from)) {
            Some(later) if later.span.from > span.from => at(format!(
                "`{text}` is not defined yet. Move its definition up, or join the two with `let rec … and …`."
            ))
            .related(later.span, "It is defined here."),
            Some(earlier) => at(format!("`{text}` is not in scope here."))
                .related(earlier.span, "This one's scope has ended."),
            None if text == "return" => {
                at("Mere has no `return`: a function's value is its last expression.".to_owned())
            }
            None if is_number_prefix(text) => {
                at("Mere writes numbers in decimal or `0x` hexadecimal, without separators.".to_owned())
            }
            None => {
                let visible = || self.out.scopes.visible().map(|binder| core.binder_name(binder));
                let in_library = visible().find(|name| name.strip_prefix("list_") == Some(text));
                suggest(
                    at(format!("`{text}` is not defined.")),
                    in_library.or_else(|| closest(text, visible())),
                )
            }
        }
    }

    /// `M.N.name`, if some module has such a member.
    fn qualified(&self, name: Name) -> Option<String> {
        let mut unvisited = vec![(0, String::new())];
        while let Some((module, prefix)) = unvisited.pop() {
            let module = &self.out.modules[module];
            if module.members.contains_key(&name) {
                return Some(prefix + &self.core[name]);
            }
            unvisited.extend(
                module.children.iter().map(|(&child, &id)| (id, format!("{prefix}{}.", &self.core[child]))),
            );
        }
        None
    }

    fn unknown_constructor(&self, span: Span, path: &Path) -> Diagnostic {
        let (core, text) = (self.core, self.core.path_text(path));
        let at = |message: String| Diagnostic::error(span, message);
        let is_receiver = core.expressions.values().find_map(|expression| match expression.kind {
            ExprKind::Field { record, field } if core[record].span == span => {
                Some((expression.span, &core[field.name]))
            }
            _ => None,
        });
        let alias = self.aliases().find(|&(_, body)| {
            matches!(&core[body].kind, TypeExprKind::Named { path: named, .. } if named.name == path.name)
        });
        if self.module(&[path.name]).is_some() {
            at(format!("`{text}` is a module, not a value. Name one of its members, as in `{text}.x`."))
        } else if let Some((_, "alloc")) = is_receiver {
            at(format!("`{text}.alloc(…)` works only inside `region {text} {{ … }}`."))
        } else if let Some((whole, member)) = is_receiver {
            let flat = format!("{}_{member}", text.to_lowercase().replace("string", "str"));
            let visible = self.out.scopes.visible().map(|binder| core.binder_name(binder));
            let known =
                visible.into_iter().find(|name| *name == flat || *name == flat.replace("length", "len"));
            suggest(Diagnostic::error(whole, format!("There is no module `{text}`.")), known)
        } else if let Some((alias, _)) = alias {
            at(format!(
                "`{text}` is not a constructor: without a `|`, `{}` was read as an alias.",
                &core[alias.name]
            ))
        } else {
            translate(span, &text, TRANSLATIONS).unwrap_or_else(|| {
                let known =
                    self.out.constructors(None).map(|constructor| &core[self.out[constructor].name.name]);
                let name = Span { to: span.to.min(span.from + text.len() as u32), ..span };
                let message = format!("There is no constructor `{text}`.");
                match closest(&text, known) {
                    None => at(format!("{message} A variable's name starts with a small letter.")),
                    slip => suggest(Diagnostic::error(name, message), slip),
                }
            })
        }
    }

    fn unknown_type(&self, span: Span, path: &Path) -> Diagnostic {
        let (core, text) = (self.core, &self.core[path.name]);
        if let Some((alias, _)) = self.aliases().find(|(alias, _)| alias.name == path.name) {
            let message = format!(
                "The alias `{text}` can be used only after its declaration, and with all its arguments."
            );
            return Diagnostic::error(span, message).related(alias.span, "It is declared here.");
        }
        let unknown = Diagnostic::error(span, format!("There is no type `{text}`."));
        if text.starts_with(char::is_uppercase) && self.aliases().any(|(_, body)| core[body].span == span) {
            let message =
                format!("There is no type `{text}`. If it is the only constructor, write `|` before it.");
            return Diagnostic::error(span, message).fix_by_replacing(span.start(), "| ");
        }
        if span.range().len() != text.len() {
            return unknown;
        }
        let known = self.out.type_names.keys().map(|&(_, name)| &core[name]);
        translate(span, text, TYPE_TRANSLATIONS).unwrap_or_else(|| suggest(unknown, closest(text, known)))
    }

    fn aliases(&self) -> impl Iterator<Item = (Ident, TypeExprId)> + 'a {
        self.program.all_declarations().filter_map(|declaration| match declaration.kind {
            DeclarationKind::Type(TypeDeclaration { name, body: TypeBody::Alias(body), .. }) => {
                Some((name, body))
            }
            _ => None,
        })
    }

    /// How a type is written with its parameters.
    fn usage(&self, data: DataId) -> String {
        let data = &self.out[data];
        let name = &self.core[data.name.name];
        let mut parameters: Vec<&str> =
            data.parameters.iter().map(|&parameter| &self.core[parameter]).collect();
        if data.has_region && data.shape != Shape::View {
            parameters[0] = "R";
        }
        match parameters[..] {
            _ if data.has_region => format!("{name}[{}]", parameters.join(", ")),
            [] => name.to_owned(),
            [only] => format!("{only} {name}"),
            _ => format!("({}) {name}", parameters.join(", ")),
        }
    }
}

impl Resolution {
    pub(crate) fn unknown_field(&self, core: &Core, record: DataId, field: Ident) -> Diagnostic {
        let known = || self[record].members.iter().map(|member| &core[member.name.name]);
        let message = format!("`{}` has no field `{}`.", &core[self[record].name.name], &core[field.name]);
        match closest(&core[field.name], known()) {
            None if known().len() > 0 => {
                Diagnostic::error(field.span, format!("{message} It has {}.", listing(known())))
            }
            slip => suggest(Diagnostic::error(field.span, message), slip),
        }
    }
}

fn suggest(mut diagnostic: Diagnostic, name: Option<&str>) -> Diagnostic {
    let Some(name) = name else { return diagnostic };
    diagnostic.message += &format!(" Did you mean `{name}`?");
    let span = diagnostic.span;
    diagnostic.fix_by_replacing(span, name)
}

fn translate(span: Span, text: &str, dictionary: &[(&str, &str)]) -> Option<Diagnostic> {
    let (_, ours) = dictionary.iter().find(|(theirs, _)| *theirs == text)?;
    Some(Diagnostic::error(span, format!("Mere writes `{ours}` for `{text}`.")).fix_by_replacing(span, ours))
}

/// `0b101`, `0o17` and `1_000` scan as a number applied to such a name.
fn is_number_prefix(name: &str) -> bool {
    name.strip_prefix(['b', 'o', '_'])
        .is_some_and(|rest| rest.len() > 2 && rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_'))
}
