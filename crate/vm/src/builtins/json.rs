//! Values to JSON, guided by their tags, and back, guided by a type.
//!
//! The compiler passes each reader the number of a schema before the arguments that the source gives.

use std::rc::Rc;

use super::json_parser::{Json, parse};
use super::numbers::{parse_int, truncate};
use crate::fault::{Outcome, fail};
use crate::heap::Container;
use crate::ir::{Module, Schema, constructor_tag};
use crate::runtime::Runtime;
use crate::value::{Kind, Tag, Value};
use crate::writer::{Notation, Piece, Writer, singly};

builtins! { rt;
    to_json(value) => rt.within_text_limit(Writer::write(rt, value, rt.text_limit(), &JSON)),
    of_json(schema, text) => read(rt, schema, None, text)?.or_else(fail),
    of_json_opt(schema, text) => read(rt, schema, None, text)?.ok(),
    of_json_like(schema, example, text) => read(rt, schema, Some(example), text)?.or_else(fail),
    of_json_opt_like(schema, example, text) => read(rt, schema, Some(example), text)?.ok(),
}

const JSON: Notation =
    Notation { comma: ",", arrow: ":", value: write_value, constructor: write_constructor, key: write_key };

fn write_value(writer: &mut Writer, value: Value) {
    let rt = writer.runtime;
    let member =
        |name, value| [Piece::Text("\""), Piece::Text(name), Piece::Text("\":"), Piece::Value(value)];
    match (value.kind(), rt.heap.container(value)) {
        (Kind::Int | Kind::Bool | Kind::Float | Kind::Str, _) => {
            writer.out.extend(rt.show(value, writer.room()))
        }
        (Kind::Bytes, _) => writer.hex("\"", rt.heap.bytes(value), "\""),
        (Kind::Tuple, _) => writer.groups("[", rt.heap.parts(value).map(singly), "]"),
        (Kind::Record, _) => {
            let fields =
                rt.module.fields(value).map(|(name, position)| member(name, rt.heap.part(value, position)));
            writer.groups("{", fields, "}");
        }
        (Kind::Constructor, _) => writer.list_or_constructor(value),
        (_, Some(Container::Vector(items))) => writer.items("[", items),
        (_, Some(Container::Map(map))) => writer.entries("{", map, "}"),
        (_, Some(Container::StrBuf(bytes))) => writer.quote(&writer.start_of(bytes)),
        (_, Some(Container::ByteBuf(bytes))) => writer.hex("\"", &writer.start_of(bytes), "\""),
        _ => writer.text("null"),
    }
}

fn write_constructor(writer: &mut Writer, value: Value) {
    let rt = writer.runtime;
    match (&*rt.module.shape(value).name, rt.heap.part_count(value)) {
        ("None", 0) => writer.text("null"),
        ("Some", 1) => writer.payload("", value, ""),
        (name, 0) => writer.quote(name.as_bytes()),
        (name, 1) => writer.payload(&format!("{{\"{name}\":"), value, "}"),
        (name, _) => writer.payload(&format!("{{\"{name}\":["), value, "]}"),
    }
}

/// JSON's keys are strings, so any other key goes in as Mere shows it.
fn write_key(writer: &mut Writer, key: Value) {
    match key.is(Kind::Str) {
        true => writer.quote(writer.runtime.heap.bytes(key)),
        false => writer.quote(&writer.runtime.show(key, writer.room())),
    }
}

/// The inner error says why the text does not fit.
fn read(
    rt: &mut Runtime,
    schema: Value,
    example: Option<Value>,
    text: Value,
) -> Outcome<Result<Value, String>> {
    let module = rt.module.clone();
    let schema = match (&module.schemas[schema.as_int() as usize], example) {
        (Schema::Other, Some(example)) => schema_of(rt, example, 0),
        (schema, _) => schema.clone(),
    };
    let text = rt.within_text_limit(rt.text(text)?)?.to_vec();
    // Two bytes of JSON can make a list's cell, and the tree that it is read from.
    rt.heap.check_room(16 * text.len())?;
    rt.heap.charge(8 * text.len());
    Ok(match parse(&text) {
        Ok(json) => Decoder { rt, module: &module }.decode(&json, &schema).ok_or_else(|| match schema {
            Schema::Other => {
                "of_json: the type to read is not known here. Write `(of_json text : T)`.".to_owned()
            }
            _ => "of_json: the JSON does not have the shape of the type.".to_owned(),
        }),
        Err(offset) => Err(format!("of_json: the text is not JSON, from byte {offset} on.")),
    })
}

/// A value knows the name of its type, but not the type's arguments.
fn schema_of(rt: &Runtime, value: Value, depth: usize) -> Schema {
    const MAX_DEPTH: usize = 8;
    match value.kind() {
        Kind::Unit => Schema::Unit,
        Kind::Bool => Schema::Bool,
        Kind::Int => Schema::Int,
        Kind::Float => Schema::Float,
        Kind::Str => Schema::Str,
        Kind::Tuple if depth < MAX_DEPTH => {
            Schema::Tuple(rt.heap.parts(value).map(|part| schema_of(rt, part, depth + 1)).collect())
        }
        Kind::Constructor | Kind::Record => Schema::Data(rt.module.shape(value).data_type, Rc::default()),
        _ => Schema::Other,
    }
}

struct Decoder<'a> {
    rt: &'a mut Runtime,
    module: &'a Module,
}

impl Decoder<'_> {
    fn decode(&mut self, json: &Json, schema: &Schema) -> Option<Value> {
        Some(match (schema, json) {
            (Schema::Unit, Json::Null) => Value::UNIT,
            (Schema::Bool, Json::Bool(truth)) => Value::bool(*truth),
            (Schema::Int, Json::Number(text)) => {
                Value::int(parse_int(text).or(text.parse().ok().map(truncate))?)
            }
            (Schema::Float, Json::Number(text)) => self.rt.heap.new_float(text.parse().ok()?),
            (Schema::Str, Json::String(bytes)) => self.rt.heap.new_string(bytes),
            (Schema::Tuple(schemas), _) => self.spread(Kind::Tuple.into(), json, schemas)?,
            (Schema::Data(id, arguments), _) => self.data(json, *id, arguments)?,
            _ => return None,
        })
    }

    fn spread(&mut self, tag: Tag, json: &Json, schemas: &[Schema]) -> Option<Value> {
        let Json::Array(items) = json else { return None };
        let parts = items.iter().zip(schemas).map(|(item, schema)| self.decode(item, schema));
        let parts: Vec<Value> = parts.collect::<Option<_>>().filter(|_| items.len() == schemas.len())?;
        Some(self.rt.heap.block(tag, parts.into_iter()))
    }

    fn data(&mut self, json: &Json, id: u32, arguments: &[Schema]) -> Option<Value> {
        let module = self.module;
        let declared = &module.data_types[id as usize];
        let member = |index: u32| substitute(&declared.members[index as usize], arguments);
        if let Some(fields) = &declared.fields {
            let Json::Object(object) = json else { return None };
            let field = |(&name, index): (&u32, u32)| {
                self.decode(object.get(module.field_names[name as usize].as_bytes())?, &member(index))
            };
            let parts: Vec<Value> = fields.iter().zip(0..).map(field).collect::<Option<_>>()?;
            return Some(
                self.rt.heap.block(Tag::new(Kind::Record, declared.shapes.start), parts.into_iter()),
            );
        }

        let shape_named = |name: &[u8]| {
            declared.shapes.clone().find(|&shape| module.shapes[shape as usize].name.as_bytes() == name)
        };
        let (shape, inside) = match (&*declared.name, json) {
            ("list", Json::Array(items)) => {
                let items = items.iter().map(|item| self.decode(item, arguments.first()?));
                let items: Vec<Value> = items.collect::<Option<_>>()?;
                let (nil, cons) =
                    (constructor_tag(shape_named(b"Nil")?), constructor_tag(shape_named(b"Cons")?));
                return Some(
                    items.into_iter().rfold(nil.alone(), |tail, head| self.rt.heap.pair(cons, head, tail)),
                );
            }
            ("list", _) => return None,
            ("option", _) if arguments.is_empty() => return None,
            ("option", Json::Null) => (shape_named(b"None")?, None),
            ("option", _) => {
                let inside = self.decode(json, &arguments[0])?;
                return Some(
                    self.rt.heap.block(constructor_tag(shape_named(b"Some")?), [inside].into_iter()),
                );
            }
            (_, Json::String(name)) => (shape_named(name)?, None),
            (_, Json::Object(object)) if object.len() == 1 => object
                .first_key_value()
                .and_then(|(name, inside)| Some((shape_named(name)?, Some(inside))))?,
            _ => return None,
        };
        match (module.shapes[shape as usize].part_count, member(shape - declared.shapes.start)) {
            (0, _) => Some(constructor_tag(shape).alone()),
            (2.., Schema::Tuple(schemas)) => self.spread(constructor_tag(shape), inside?, &schemas),
            (_, schema) => {
                let part = self.decode(inside?, &schema)?;
                Some(self.rt.heap.block(constructor_tag(shape), [part].into_iter()))
            }
        }
    }
}

fn substitute(schema: &Schema, arguments: &[Schema]) -> Schema {
    let each = |schemas: &[Schema]| schemas.iter().map(|schema| substitute(schema, arguments)).collect();
    match schema {
        Schema::Parameter(index) => arguments.get(*index).cloned().unwrap_or(Schema::Other),
        Schema::Tuple(items) => Schema::Tuple(each(items)),
        Schema::Data(id, inner) => Schema::Data(*id, each(inner)),
        other => other.clone(),
    }
}
