//! Vectors and maps. The collector does the work of regions, so an owned vector is like any other.

use super::place;
use crate::fault::{Outcome, fail};
use crate::heap::{Container, Map, WORD};
use crate::runtime::Runtime;
use crate::value::Value;

builtins! { rt;
    vec_new(_unit) => rt.new_vector(Vec::new()),
    vec_len(vector) => rt.vector(vector)?.len(),
    vec_get(vector, index) => get(rt, "vec_get", vector, index),
    vec_set(vector, index, item) => {
        let index = rt.int(index)?;
        let items = rt.vector_mut(vector)?;
        place("vec_set", index, items.len()).map(|place| items[place] = item)
    },
    vec_push(vector, item) => push(rt, vector, item),
    vec_concat(a, b) => {
        rt.heap.check_room(WORD * (rt.vector(a)?.len() + rt.vector(b)?.len()))?;
        rt.new_vector([&rt.vector(a)?[..], rt.vector(b)?].concat())
    },
    vec_reverse(vector) => {
        rt.heap.charge(rt.vector(vector)?.len() / 2);
        rt.vector_mut(vector).map(|items| items.reverse())
    },
    vec_to_list(vector) => rt.copied(rt.vector(vector)?)?,
    vec_to_owned(vector) => rt.new_vector(rt.copied(rt.vector(vector)?)?),
    vec_compact(vector) => rt.vector(vector).map(|_| ()),
    vec_bytes(vector) => rt.vector(vector).map(|_| 0_i64),
    owned_vec_new(_unit) => rt.new_vector(Vec::new()),
    owned_vec_len(vector) => rt.vector(vector)?.len(),
    owned_vec_get(vector, index) => get(rt, "owned_vec_get", vector, index),
    owned_vec_push(vector, item) => push(rt, vector, item),
    owned_vec_to_vec(vector) => rt.new_vector(rt.copied(rt.vector(vector)?)?),

    map_new(_unit) => rt.heap.new_container(Container::Map(Box::default())),
    map_len(map) => rt.map(map)?.len(),
    map_has(map, key) => find(rt, map, key)?.1.is_some(),
    map_get(map, key) => match find(rt, map, key)?.1 {
        Some((_, value)) => Ok(value),
        None => fail(format_args!("map_get: the map has no key `{}`.", rt.show_briefly(key, 60))),
    },
    map_set(map, key, value) => match find(rt, map, key)? {
        (_, Some((place, _))) => rt.map_mut(map).map(|map| map.replace(place, value)),
        (hash, None) => {
            rt.heap.grow(map, WORD * Map::WORDS_PER_ENTRY)?;
            rt.map_mut(map).map(|map| map.insert(hash, key, value))
        }
    },
    map_delete(map, key) => match find(rt, map, key)? {
        (hash, Some((place, _))) => rt.map_mut(map).map(|map| map.remove(hash, place)),
        (_, None) => Ok(()),
    },
    map_clear(map) => rt.map_mut(map).map(|map| *map = Map::default()),
    map_recycle(map) => rt.map_mut(map).map(|map| *map = Map::default()),
    map_compact(map) => rt.map(map).map(|_| ()),
    map_bytes(map) => rt.map(map).map(|_| 0_i64),
    _map_keys(map) => rt.map(map)?.iter().map(|[key, _]| key).collect::<Vec<Value>>(),
}

#[inline]
fn get(rt: &Runtime, builtin: &str, vector: Value, index: Value) -> Outcome<Value> {
    let items = rt.vector(vector)?;
    Ok(items[place(builtin, rt.int(index)?, items.len())?])
}

#[inline]
fn push(rt: &mut Runtime, vector: Value, item: Value) -> Outcome<()> {
    rt.heap.grow(vector, WORD)?;
    rt.vector_mut(vector).map(|items| items.push(item))
}

/// The key's hash, and its place and value if the map has it.
#[inline]
fn find(rt: &Runtime, map: Value, key: Value) -> Outcome<(u64, Option<(u32, Value)>)> {
    let hash = rt.hash(key);
    Ok((hash, rt.map(map)?.find(hash, |other| rt.same_key(key, other))))
}
