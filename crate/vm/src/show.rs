//! Values as text, the way Mere prints them.

use std::io::Write;

use crate::fault::{Fault, Limit, Outcome};
use crate::heap::Container;
use crate::ir::{Function, Role};
use crate::runtime::{MAX_OUTPUT_BYTES, Runtime};
use crate::value::{Kind, Value};

/// What remains to be written. A stack of these takes the place of recursion.
pub enum Piece<'a> {
    Text(&'a str),
    Value(Value),
    /// A constructor that is known not to start a list.
    Improper(Value),
    /// A map's key, which JSON writes as a string.
    Key(Value),
}

/// Pushes the pieces so that they pop in order, with a separator between the groups.
pub fn push_separated<'a, Group: IntoIterator<Item = Piece<'a>, IntoIter: DoubleEndedIterator>>(
    stack: &mut Vec<Piece<'a>>,
    [open, separator, close]: [&'a str; 3],
    groups: impl DoubleEndedIterator<Item = Group>,
) {
    stack.push(Piece::Text(close));
    for (index, group) in groups.rev().enumerate() {
        stack.extend((index > 0).then_some(Piece::Text(separator)));
        stack.extend(group.into_iter().rev());
    }
    stack.push(Piece::Text(open));
}

pub fn singly<'a>(value: Value) -> [Piece<'a>; 1] {
    [Piece::Value(value)]
}

impl Runtime {
    /// Stops soon after `limit` bytes: a vector can hold itself, and sharing makes small values huge.
    pub fn show(&self, value: Value, limit: usize) -> Vec<u8> {
        let mut out = Vec::new();
        let mut stack = vec![Piece::Value(value)];
        while let Some(piece) = stack.pop().filter(|_| out.len() <= limit) {
            match piece {
                Piece::Text(text) => out.extend(text.bytes()),
                Piece::Value(value) | Piece::Key(value) => self.show_head(value, limit, &mut out, &mut stack),
                Piece::Improper(value) => self.show_constructor(value, &mut stack),
            }
        }
        self.heap.charge(2 * out.len());
        out
    }

    pub fn show_whole(&self, value: Value) -> Outcome<Vec<u8>> {
        let text = self.show(value, MAX_OUTPUT_BYTES);
        if text.len() > MAX_OUTPUT_BYTES { Fault::Limit(Limit::Text).into() } else { Ok(text) }
    }

    /// At most about `limit` characters, for people.
    pub fn show_briefly(&self, value: Value, limit: usize) -> String {
        let text = String::from_utf8_lossy(&self.show(value, 4 * limit)).into_owned();
        match text.char_indices().nth(limit) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    }

    fn show_head<'a>(&'a self, value: Value, limit: usize, out: &mut Vec<u8>, stack: &mut Vec<Piece<'a>>) {
        match value.kind() {
            Kind::Int => _ = write!(out, "{}", value.as_int()),
            Kind::Unit => out.extend(b"()"),
            Kind::Bool => _ = write!(out, "{}", value == Value::TRUE),
            Kind::Top => out.extend(b"<top>"),
            Kind::Undefined => out.extend(b"<undefined>"),
            // Mere shows its own representation: a record of methods that wait for `()`.
            Kind::Object => {
                let (name, methods) = &self.module.traits[value.index()];
                let methods =
                    methods.iter().map(|name| [Piece::Text(name), Piece::Text(" = <closure:__dyn_u>")]);
                push_separated(stack, ["__obj { ", ", ", " }"], methods);
                stack.push(Piece::Text(name));
            }
            Kind::Float => out.extend(float_text(self.heap.float(value)).bytes()),
            Kind::Str => quote(self.heap.bytes(value), out),
            Kind::Bytes => _ = write!(out, "bytes[{}]", hex(self.heap.bytes(value))),
            Kind::Tuple => push_separated(stack, ["(", ", ", ")"], self.heap.parts(value).map(singly)),
            Kind::Constructor => match self.elements(value) {
                Some(items) => {
                    push_separated(stack, ["[", ", ", "]"], items.into_iter().take(limit).map(singly));
                }
                None => self.show_constructor(value, stack),
            },
            Kind::Record => {
                let fields = self.module.fields(value).map(|(name, position)| {
                    [Piece::Text(name), Piece::Text(" = "), Piece::Value(self.heap.part(value, position))]
                });
                push_separated(stack, [" { ", ", ", " }"], fields);
                stack.push(Piece::Text(&self.module.shape(value).name));
            }
            Kind::Closure | Kind::Partial => out.extend(self.show_function(value).bytes()),
            Kind::Container => match self.heap.container(value) {
                Some(Container::Vector(items)) => {
                    // A vector that holds itself must not fill the stack faster than the text.
                    let room = limit.saturating_sub(out.len() + stack.len() / 2) + 1;
                    push_separated(stack, ["Vec[", ", ", "]"], items.iter().copied().take(room).map(singly));
                }
                Some(Container::Map(map)) => {
                    let room = limit.saturating_sub(out.len() + stack.len() / 2) + 1;
                    let entry = |[key, value]: [Value; 2]| {
                        [Piece::Value(key), Piece::Text(" => "), Piece::Value(value)]
                    };
                    let entries: Vec<_> = map.iter().take(room).map(entry).collect();
                    push_separated(stack, ["Map[", ", ", "]"], entries.into_iter());
                }
                Some(Container::StrBuf(bytes)) => {
                    out.extend(b"StrBuf[");
                    quote(bytes, out);
                    out.push(b']');
                }
                Some(Container::ByteBuf(bytes)) => _ = write!(out, "bytebuf[{}]", hex(bytes)),
                _ => _ = write!(out, "<{}>", self.type_name(value)),
            },
        }
    }

    /// The parts of a constructor that starts no list. If it is a `Cons`, then nor does its tail.
    pub fn payload<'a>(&self, value: Value) -> impl DoubleEndedIterator<Item = [Piece<'a>; 1]> {
        let is_cons = |value| self.module.is_constructor(value, "Cons", 2);
        self.heap.parts(value).enumerate().map(move |(index, part)| {
            match index == 1 && is_cons(value) && is_cons(part) {
                true => [Piece::Improper(part)],
                false => singly(part),
            }
        })
    }

    fn show_constructor<'a>(&'a self, value: Value, stack: &mut Vec<Piece<'a>>) {
        match self.heap.part_count(value) {
            0 => {}
            1 => stack.extend([Piece::Value(self.heap.part(value, 0)), Piece::Text(" ")]),
            _ => push_separated(stack, [" (", ", ", ")"], self.payload(value)),
        }
        stack.push(Piece::Text(&self.module.shape(value).name));
    }

    /// The function behind a closure or partial application, and how many arguments it has been given.
    pub fn function_of(&self, value: Value) -> (&Function, usize) {
        let given = if value.is(Kind::Partial) { self.heap.part_count(value) - 1 } else { 0 };
        (&self.module.functions[value.index()], given)
    }

    fn show_function(&self, value: Value) -> String {
        let (function, given) = self.function_of(value);
        let name = &*function.name;
        if function.role != Role::Builtin {
            return format!("<closure:{}>", function.parameters[given]);
        }
        let is_numbered = function.parameters.len() > 2
            || ["vec_", "owned_", "map_", "strbuf_", "byte"].iter().any(|family| name.starts_with(family));
        match given {
            0 => format!("<builtin:{name}>"),
            _ if is_numbered => format!("<builtin:{name}_p{given}>"),
            _ => format!("<builtin:{name}_partial>"),
        }
    }

    /// As much of a value's type as its tag tells.
    pub fn type_name(&self, value: Value) -> String {
        let name = match value.kind() {
            Kind::Int => "int",
            Kind::Unit => "unit",
            Kind::Bool => "bool",
            Kind::Float => "float",
            Kind::Str => "str",
            Kind::Bytes => "bytes",
            Kind::Top | Kind::Undefined => "value",
            Kind::Object => "object",
            Kind::Tuple => return format!("{}-tuple", self.heap.part_count(value)),
            Kind::Constructor | Kind::Record => &self.module.data_type(value).name,
            Kind::Closure | Kind::Partial => "function",
            Kind::Container => match self.heap.container(value) {
                Some(Container::Vector(_)) => "Vec",
                Some(Container::Map(_)) => "Map",
                Some(Container::StrBuf(_)) => "StrBuf",
                Some(Container::ByteBuf(_)) => "ByteBuf",
                Some(Container::Channel { .. }) => "channel",
                Some(Container::Thread(_)) => "thread",
                _ => "file",
            },
        };
        name.to_owned()
    }
}

pub fn quote(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    for &byte in text {
        match byte {
            b'\\' | b'"' | b'\n' | b'\t' | b'\r' => out.extend(byte.escape_ascii()),
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}

pub fn hex(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

pub fn float_text(number: f64) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    match number.is_finite() {
        true => tarn_desugar::canonical::float_text(number),
        false => format!("{sign}{}", if number.is_nan() { "nan" } else { "inf" }),
    }
}
