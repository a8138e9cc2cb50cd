//! Which values may go to another thread: Rust's `Send` and `Sync`, read off a type's structure.

use rustc_hash::FxHashSet;
use tarn_desugar::Modifier;

use crate::{Head, Resolution, Type, Typed, builtin};

/// How a value can get to another thread, freest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mobility {
    /// Sync: both threads may use it.
    Shared,
    /// Send but not Sync: the new thread takes it over.
    Moved,
    /// Neither.
    Local,
}

/// The variables in `ty` whose instances could keep it on its thread.
pub(crate) fn deciding_variables(resolution: &Resolution, typed: &Typed, ty: Type) -> Vec<Type> {
    let holds_arguments = |head| match head {
        Head::Named(data) => resolution[data].modifier != Some(Modifier::Sync),
        _ => head == Head::Tuple,
    };
    typed.types.parts(ty, holds_arguments).filter(|&part| typed.types.head(part) == Head::Variable).collect()
}

/// A value is as hard to move as the hardest thing in it.
pub(crate) fn mobility(resolution: &Resolution, typed: &Typed, ty: Type) -> Mobility {
    let mut hardest = Mobility::Shared;
    let (mut seen, mut unvisited) = (FxHashSet::default(), vec![ty]);
    while let Some(part) = unvisited.pop() {
        if !seen.insert(typed.types.resolve(part)) {
            continue;
        }
        match typed.types.view(part) {
            (Head::Borrow(_), _) => return Mobility::Local,
            (Head::Tuple, elements) => unvisited.extend(elements),
            (Head::Named(data), _) if [builtin::THREAD_HANDLE, builtin::FILE].contains(&data) => {
                hardest = Mobility::Moved
            }
            (Head::Named(data), arguments) => match resolution[data].modifier {
                Some(Modifier::Local) => return Mobility::Local,
                Some(Modifier::Sync) => {}
                Some(Modifier::Drop) => {
                    hardest = Mobility::Moved;
                    unvisited.extend(arguments);
                }
                None => unvisited.extend(arguments.iter().chain(typed.members(data).iter().flatten())),
            },
            _ => {}
        }
    }
    hardest
}
