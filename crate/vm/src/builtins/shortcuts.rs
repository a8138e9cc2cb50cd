//! The usual cases of the builtins that tight loops use, for the inner loop to run without a call.

use crate::heap::{Container, Heap, Segmented};
use crate::value::{Kind, Value};

macro_rules! shortcuts {
    ($heap:ident, $a:ident, $b:ident, $c:ident; $($name:ident => $body:expr,)*) => {
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug)]
        pub enum Shortcut {
            $($name,)*
        }

        impl Shortcut {
            pub fn named(name: &str) -> Option<Shortcut> {
                match name {
                    $(stringify!($name) => Some(Shortcut::$name),)*
                    _ => None,
                }
            }

            /// `None` leaves the case to the builtin itself.
            #[inline(always)]
            pub(crate) fn run(self, $heap: &mut Heap, $a: Value, $b: Value, $c: Value) -> Option<Value> {
                Some(match self {
                    $(Shortcut::$name => $body,)*
                })
            }
        }
    };
}

shortcuts! { heap, a, b, c;
    abs => Value::int(int(a)?.abs()),
    min => Value::int(int(a)?.min(int(b)?)),
    max => Value::int(int(a)?.max(int(b)?)),
    bit_and => Value::int(int(a)? & int(b)?),
    bit_or => Value::int(int(a)? | int(b)?),
    bit_xor => Value::int(int(a)? ^ int(b)?),
    bit_shl => Value::int(int(a)?.checked_shl(index(b)? as u32)?),
    bit_shr => Value::int(int(a)?.checked_shr(index(b)? as u32)?),
    str_len => Value::int(text(heap, a)?.len() as i64),
    char_at => Heap::character(*text(heap, a)?.get(index(b)?)?),
    ord => Value::int(text(heap, a).filter(|text| text.len() == 1)?[0].into()),
    vec_len => Value::int(vector(heap, a)?.len() as i64),
    vec_get => *vector(heap, a)?.get(index(b)?)?,
    vec_set => {
        *vector(heap, a)?.get_mut(index(b)?)? = c;
        Value::UNIT
    },
    vec_push => {
        vector(heap, a)?.push_if_room(b)?;
        heap.count_in_place(1);
        Value::UNIT
    },
    bytebuf_get => Value::int((*byte_buffer(heap, a)?.get(index(b)?)?).into()),
    bytebuf_set => {
        *byte_buffer(heap, a)?.get_mut(index(b)?)? = int(c)? as u8;
        Value::UNIT
    },
}

#[inline(always)]
fn int(value: Value) -> Option<i64> {
    value.is_int().then_some(value.as_int())
}

#[inline(always)]
fn index(value: Value) -> Option<usize> {
    u32::try_from(int(value)?).ok().map(|index| index as usize)
}

#[inline(always)]
fn text(heap: &Heap, value: Value) -> Option<&[u8]> {
    value.is(Kind::Str).then(|| heap.bytes(value))
}

#[inline(always)]
fn vector(heap: &mut Heap, value: Value) -> Option<&mut Segmented<Value>> {
    match heap.container_mut(value)? {
        Container::Vector(items) => Some(items),
        _ => None,
    }
}

#[inline(always)]
fn byte_buffer(heap: &mut Heap, value: Value) -> Option<&mut Segmented<u8>> {
    match heap.container_mut(value)? {
        Container::ByteBuf(bytes) => Some(bytes),
        _ => None,
    }
}
