//! The variance of each data type's parameters, as a least fixpoint over the declarations.
//!
//! A parameter that values only give out is covariant, one that they only take in is contravariant, and
//! any other is invariant. Types can mention each other, so the search repeats until it learns nothing.

use la_arena::ArenaMap;

use super::Checker;
use crate::{DataId, Head, Shape, Type, Types, Variance};

/// Whether a parameter has been seen as output, and whether as input.
#[derive(Clone, Copy, Default, PartialEq)]
struct Polarity {
    positive: bool,
    negative: bool,
}

const OUTPUT: Polarity = Polarity { positive: true, negative: false };
const INPUT: Polarity = Polarity { positive: false, negative: true };
const BOTH: Polarity = Polarity { positive: true, negative: true };

type Polarities = ArenaMap<DataId, Vec<Polarity>>;

impl Checker<'_> {
    /// Finds the variances of `fresh`, the types whose members have just been read.
    pub(super) fn find_variances(&mut self, fresh: &[DataId]) {
        let mut found = Polarities::default();
        for &id in fresh {
            let data = &self.resolution[id];
            let is_plain_data = matches!(data.shape, Shape::Variants | Shape::Record) && !data.is_resource();
            let start = if is_plain_data { Polarity::default() } else { BOTH };
            found.insert(id, vec![start; data.parameters.len()]);
        }
        self.grow(fresh, &mut found);
        // An unused parameter is invariant, and that in turn is a use for whatever is passed to it.
        for unused in found.values_mut().flatten().filter(|seen| **seen == Polarity::default()) {
            *unused = BOTH;
        }
        self.grow(fresh, &mut found);
        for (id, polarities) in found.iter() {
            let variances = polarities.iter().map(|&seen| match seen {
                OUTPUT => Variance::Covariant,
                INPUT => Variance::Contravariant,
                _ => Variance::Invariant,
            });
            self.out.types.variances.insert(id, variances.collect());
        }
    }

    fn grow(&self, fresh: &[DataId], found: &mut Polarities) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &id in fresh.iter().filter(|&&id| !self.out.parameters(id).is_empty()) {
                let mut seen = found[id].clone();
                let mut unvisited: Vec<_> =
                    self.out.members(id).iter().flatten().map(|&ty| (ty, OUTPUT)).collect();
                while let Some((ty, place)) = unvisited.pop() {
                    if let Some(index) = self.out.parameters(id).iter().position(|&parameter| parameter == ty)
                    {
                        seen[index].positive |= place.positive;
                        seen[index].negative |= place.negative;
                    }
                    unvisited.extend(arguments(&self.out.types, found, ty, place));
                }
                has_grown |= seen != found[id];
                found[id] = seen;
            }
        }
    }
}

/// The arguments of a type that stands in `place`, and the places that they stand in.
fn arguments(types: &Types, found: &Polarities, ty: Type, place: Polarity) -> Vec<(Type, Polarity)> {
    let (head, arguments) = types.view(ty);
    let places = (0..).map(|index| {
        let inner = match head {
            Head::Named(data) if found.contains_idx(data) => found[data][index as usize],
            _ => match types.variance(head, index) {
                Variance::Covariant => OUTPUT,
                Variance::Contravariant => INPUT,
                Variance::Invariant => BOTH,
            },
        };
        Polarity {
            positive: place.positive && inner.positive || place.negative && inner.negative,
            negative: place.positive && inner.negative || place.negative && inner.positive,
        }
    });
    arguments.iter().copied().zip(places).filter(|&(argument, _)| types.is_generic(argument)).collect()
}
