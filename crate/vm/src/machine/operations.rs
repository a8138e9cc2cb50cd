//! The rarer cases of the instructions: floats, curried calls, and operands with the wrong tag.

use tarn_syntax::Operator;

use crate::fault::{Outcome, fail, mismatch};
use crate::ir::{Address, Cases, Form, MAX_APPLY, Table};
use crate::runtime::Runtime;
use crate::value::{Kind, Tag, Value};

impl Runtime {
    #[inline(always)]
    pub(super) fn arithmetic(&mut self, a: Value, operator: Operator, b: Value) -> Outcome<Value> {
        if !(a.is(Kind::Float) && b.is(Kind::Float)) || operator == Operator::Remainder {
            return self.int_arithmetic(a, operator, b);
        }
        let (a, b) = (self.heap.float(a), self.heap.float(b));
        Ok(self.heap.new_float(match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            _ => a / b,
        }))
    }

    #[cold]
    fn int_arithmetic(&self, a: Value, operator: Operator, b: Value) -> Outcome<Value> {
        if a.is(Kind::Float) && operator != Operator::Remainder {
            self.float(b)?;
        }
        let (a, b) = (self.int(a)?, self.int(b)?);
        Ok(Value::int(match operator {
            Operator::Add => a.wrapping_add(b),
            Operator::Subtract => a.wrapping_sub(b),
            Operator::Multiply => a.wrapping_mul(b),
            Operator::Divide if b == 0 => return fail("Division by zero."),
            Operator::Divide => a.wrapping_div(b),
            _ if b == 0 => return fail("Remainder of a division by zero."),
            _ => a.wrapping_rem(b),
        }))
    }

    pub(super) fn negate(&mut self, a: Value) -> Outcome<Value> {
        match a.is(Kind::Float) {
            true => Ok(self.heap.new_float(-self.heap.float(a))),
            false => Ok(Value::int(self.int(a)?.wrapping_neg())),
        }
    }

    #[inline(never)]
    pub(super) fn concat(&mut self, a: Value, b: Value) -> Outcome<Value> {
        match (self.text(a)?, self.text(b)?) {
            ([], _) => Ok(b),
            (_, []) => Ok(a),
            _ => self.heap.concat(a, b),
        }
    }

    /// Selects from something that is not a block with such a part. Without tags, the bytes of a string
    /// pass for parts, and any other address is outside the program's memory.
    #[cold]
    pub(crate) fn select_wildly(&self, value: Value, index: usize) -> Outcome<Value> {
        let bytes = self.text(value).ok().filter(|_| self.is_untyped());
        match bytes.and_then(|bytes| bytes.chunks(8).nth(index)) {
            Some(word) => Ok(Value::int(word.iter().rfold(0, |word, &byte| word << 8 | i64::from(byte)))),
            None => mismatch(format!("a value with at least {} parts", index + 1), value),
        }
    }

    /// Without tags a field's name can only mean a position: the one in the last type that declares it.
    fn field_position(&self, record: Value, name: u32) -> Outcome<usize> {
        let position = |fields: &Option<Vec<u32>>| fields.as_ref()?.iter().position(|&field| field == name);
        let own = record.is(Kind::Record).then(|| position(&self.module.data_type(record).fields)).flatten();
        let anyone = || self.module.data_types.iter().rev().find_map(|declared| position(&declared.fields));
        match own.or_else(|| anyone().filter(|_| self.is_untyped())) {
            Some(position) => Ok(position),
            None => mismatch(
                format!("a record with the field `{}`", self.module.field_names[name as usize]),
                record,
            ),
        }
    }

    #[inline(never)]
    pub(super) fn field(&self, record: Value, name: u32) -> Outcome<Value> {
        let position = self.field_position(record, name)?;
        self.heap.select(record, position).map_or_else(|| self.select_wildly(record, position), Ok)
    }

    #[inline(never)]
    pub(super) fn store_field(&mut self, record: Value, name: u32, part: Value) -> Outcome<()> {
        self.store(record, self.field_position(record, name)?, part)
    }

    pub(super) fn store(&mut self, block: Value, index: usize, part: Value) -> Outcome<()> {
        if self.heap.select(block, index).is_none() {
            return mismatch("a record", block);
        }
        self.heap.store(block, index, part);
        Ok(())
    }

    pub(super) fn copy(&mut self, record: Value) -> Outcome<Value> {
        if !record.is_block() {
            return mismatch("a record", record);
        }
        Ok(self.heap.copy(record))
    }

    #[inline(never)]
    pub(super) fn expect(&self, value: Value, form: Form) -> Outcome<()> {
        let size = value.is(Kind::Tuple).then(|| self.heap.part_count(value));
        match form {
            Form::Unit if value != Value::UNIT => mismatch("`()`", value),
            Form::Tuple(count) if size != Some(count.into()) => mismatch(format!("a {count}-tuple"), value),
            Form::WideTuple(count) if size < Some(count.into()) => {
                mismatch(format!("a tuple of at least {count}"), value)
            }
            Form::Record(id) if !value.is(Kind::Record) || self.module.shape(value).data_type != id => {
                mismatch(format!("a value of type `{}`", self.module.data_types[id as usize].name), value)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    pub(super) fn switch(&self, subject: Value, table: &Table) -> Outcome<Address> {
        fn search<Key: Ord>(cases: &[(Key, Address)], key: Key) -> Option<Address> {
            cases.binary_search_by(|case| case.0.cmp(&key)).ok().map(|found| cases[found].1)
        }
        let found = match &table.cases {
            Cases::Ints(cases) => search(cases, self.int(subject)?),
            Cases::Strings(cases) => {
                let text = self.text(subject)?;
                cases.binary_search_by(|case| (*case.0).cmp(text)).ok().map(|found| cases[found].1)
            }
            Cases::Constructors(id, cases) => {
                let declared = &self.module.data_types[*id as usize];
                let shape = match subject.is(Kind::Constructor) {
                    true if declared.shapes.contains(&(subject.index() as u32)) => subject.index() as u32,
                    true if self.is_untyped() => declared.shapes.start + self.position(subject) as u32,
                    _ => {
                        let word =
                            self.reinterpret(subject, &format!("a value of type `{}`", declared.name))?;
                        declared.shapes.start.saturating_add(word.try_into().unwrap_or(u32::MAX))
                    }
                };
                // Most matches list every constructor, and then a case's place is its position.
                let direct =
                    cases.get((shape - declared.shapes.start) as usize).filter(|case| case.0 == shape);
                direct.map(|case| case.1).or_else(|| search(cases, shape))
            }
        };
        Ok(found.unwrap_or(table.otherwise))
    }

    #[cold]
    pub(super) fn no_match(&self, subject: Value) -> Outcome<()> {
        fail(format_args!("No pattern matches `{}`.", self.show_briefly(subject, 60)))
    }

    /// Holds on to too few arguments for a function.
    #[inline(never)]
    pub(super) fn partial(&mut self, callee: Value, count: u8, arguments: [Value; MAX_APPLY]) -> Outcome<Value> {
        if !callee.is(Kind::Closure) && !callee.is(Kind::Partial) {
            return mismatch("a function", callee);
        }
        let tag = Tag::new(Kind::Partial, callee.index() as u32);
        let start = match callee.is(Kind::Partial) {
            true => self.heap.copy(callee),
            false => self.heap.block(tag, [callee].into_iter()),
        };
        self.heap.extend_newest(start, &arguments[..count.into()]);
        Ok(start)
    }
}
