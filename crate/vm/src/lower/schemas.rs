//! Types are gone when a program runs, so each use of `of_json` is given as much of its type as it needs.

use tarn_desugar::ExprId;
use tarn_semantics::{Head, Type, Typed, builtin};

use super::Lowerer;
use super::data::number;
use crate::builtins::BuiltinId;
use crate::ir::Schema;
use crate::value::Value;

impl Lowerer<'_> {
    /// The hidden argument that tells this use of a JSON reader what to read. `None` without types.
    pub(super) fn json_schema(&mut self, reader: BuiltinId, variable: ExprId) -> Option<Value> {
        let (typed, reader) = (self.typed?, reader.get());
        let last_argument = |ty| typed.types.view(ty).1.last().copied().unwrap_or(Type::ERROR);
        let unwrappings = reader.arity - 1 + usize::from(reader.name.contains("_opt"));
        let target = (0..unwrappings).fold(typed.type_of(variable), |ty, _| last_argument(ty));
        let module = &mut self.out.module;
        if module.schemas.is_empty() {
            for ((data, _), layout) in self.resolution.data.iter().zip(&mut module.data_types) {
                let member = |ty: &Option<Type>| {
                    schema(typed, ty.unwrap_or(Type::UNIT), typed.parameters(data), &mut { MAX_SCHEMA })
                };
                layout.members = typed.members(data).iter().map(member).collect();
            }
        }
        module.schemas.push(schema(typed, target, &[], &mut { MAX_SCHEMA }));
        Some(Value::int(module.schemas.len() as i64 - 1))
    }
}

/// Types share their parts, so a small one can stand for a huge tree.
const MAX_SCHEMA: usize = 2000;

fn schema(typed: &Typed, ty: Type, parameters: &[Type], room: &mut usize) -> Schema {
    let Some(left) = room.checked_sub(1) else { return Schema::Other };
    *room = left;
    let (head, arguments) = typed.types.view(ty);
    let mut each = || arguments.iter().map(|&argument| schema(typed, argument, parameters, room)).collect();
    match head {
        Head::Named(data) if data == builtin::UNIT => Schema::Unit,
        Head::Named(data) if data == builtin::BOOL => Schema::Bool,
        Head::Named(data) if data == builtin::INT => Schema::Int,
        Head::Named(data) if data == builtin::FLOAT => Schema::Float,
        Head::Named(data) if data == builtin::STR => Schema::Str,
        Head::Named(data) => Schema::Data(number(data), each()),
        Head::Tuple => Schema::Tuple(each()),
        _ => parameters
            .iter()
            .position(|&it| it == typed.types.resolve(ty))
            .map_or(Schema::Other, Schema::Parameter),
    }
}
