//! Vectors and maps. The collector does the work of regions, so an owned vector is like any other.

use super::{get, set};
use crate::fault::{Outcome, fail};
use crate::heap::{Container, Map, Segmented, WORD};
use crate::runtime::Runtime;
use crate::value::Value;

builtins! { rt;
    vec_new(_unit) => rt.new_vector(Segmented::default()),
    vec_len(vector) => rt.vector(vector)?.len(),
    vec_get(vector, index) => get("vec_get", rt.vector(vector)?, rt.int(index)?),
    vec_set(vector, index, item) => {
        let index = rt.int(index)?;
        set("vec_set", rt.vector_mut(vector)?, index, item)
    },
    vec_push(vector, item) => push(rt, vector, item),
    vec_concat(a, b) => joined(rt, &[a, b]),
    vec_reverse(vector) => {
        rt.heap.charge(rt.vector(vector)?.len() / 2);
        rt.vector_mut(vector).map(|items| items.reverse())
    },
    vec_to_list(vector) => {
        let items = rt.vector(vector)?;
        rt.heap.check_room(3 * WORD * items.len()).map(|()| items.to_vec())
    },
    vec_to_owned(vector) => joined(rt, &[vector]),
    vec_compact(vector) => rt.vector(vector).map(|_| ()),
    vec_bytes(vector) => rt.vector(vector).map(|_| 0_i64),
    owned_vec_new(_unit) => rt.new_vector(Segmented::default()),
    owned_vec_len(vector) => rt.vector(vector)?.len(),
    owned_vec_get(vector, index) => get("owned_vec_get", rt.vector(vector)?, rt.int(index)?),
    owned_vec_push(vector, item) => push(rt, vector, item),
    owned_vec_to_vec(vector) => joined(rt, &[vector]),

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
            rt.heap.grow(WORD * Map::WORDS_PER_ENTRY);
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
fn push(rt: &mut Runtime, vector: Value, item: Value) -> Outcome<()> {
    rt.heap.grow(WORD);
    rt.vector_mut(vector).map(|items| items.push(item))
}

/// A new vector with the items of these.
fn joined(rt: &mut Runtime, vectors: &[Value]) -> Outcome<Value> {
    let vectors = vectors.iter().map(|&vector| rt.vector(vector)).collect::<Outcome<Vec<_>>>()?;
    rt.heap.check_room(WORD * vectors.iter().map(|items| items.len()).sum::<usize>())?;
    let items = vectors.into_iter().flat_map(Segmented::segments).collect();
    Ok(rt.new_vector(items))
}

/// The key's hash, and its place and value if the map has it.
#[inline]
fn find(rt: &Runtime, map: Value, key: Value) -> Outcome<(u64, Option<(u32, Value)>)> {
    let hash = rt.hash(key)?;
    Ok((hash, rt.map(map)?.find(hash, |other| rt.same_key(key, other))))
}
