//! Character classes: the columns of a transition table.
//!
//! Unicode has over a million characters, but a machine tells few of them apart. Two characters are
//! in one class when every edge label holds both or neither, so one column serves them both.

use crate::charset::{CharSet, after, before};
use crate::limits::{Budget, TooLarge};

pub type Class = usize;

/// Classes are ordered by their first character. A character that is in no label has no class.
#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    classes: Vec<CharSet>,
    ranges: Vec<(char, char, Class)>,
}

impl Alphabet {
    pub fn new<'a>(labels: impl Iterator<Item = &'a CharSet> + Clone) -> Result<Self, TooLarge> {
        // Cut the characters into intervals at both ends of every range.
        let ranges = labels.clone().flat_map(CharSet::ranges);
        let mut cuts: Vec<char> =
            ranges.flat_map(|&(first, last)| [Some(first), after(last)]).flatten().collect();
        cuts.sort_unstable();
        cuts.dedup();

        // Each label splits every group of intervals into those inside it and those outside.
        let mut group_of = vec![0; cuts.len()];
        let mut groups = 1;
        let mut budget = Budget::new();
        for label in labels {
            let mut inside = rustc_hash::FxHashMap::default();
            for &(first, last) in label.ranges() {
                let covered =
                    cuts.partition_point(|&cut| cut < first)..cuts.partition_point(|&cut| cut <= last);
                budget.spend(covered.len())?;
                for group in &mut group_of[covered] {
                    let fresh = groups + inside.len();
                    *group = *inside.entry(*group).or_insert(fresh);
                }
            }
            groups += inside.len();
        }

        let mut class_of_group = rustc_hash::FxHashMap::default();
        let mut members: Vec<Vec<(char, char)>> = Vec::new();
        let mut ranges = Vec::new();
        for (index, &group) in group_of.iter().enumerate().filter(|&(_, &group)| group != 0) {
            let class = *class_of_group.entry(group).or_insert_with(|| {
                members.push(Vec::new());
                members.len() - 1
            });
            let last = cuts.get(index + 1).copied().and_then(before).unwrap_or(char::MAX);
            members[class].push((cuts[index], last));
            ranges.push((cuts[index], last, class));
        }
        Ok(Self { classes: members.into_iter().map(CharSet::from_iter).collect(), ranges })
    }

    pub fn classes(&self) -> &[CharSet] {
        &self.classes
    }

    /// Every range of every class, in order.
    pub fn ranges(&self) -> &[(char, char, Class)] {
        &self.ranges
    }

    pub fn class_of(&self, character: char) -> Option<Class> {
        let index = self.ranges.partition_point(|&(_, last, _)| last < character);
        self.ranges.get(index).filter(|&&(first, ..)| first <= character).map(|&(.., class)| class)
    }

    /// The classes that make up one of the labels.
    pub fn classes_in(&self, label: &CharSet) -> Vec<Class> {
        let covered = label.ranges().iter().flat_map(|&(first, last)| {
            let from = self.ranges.partition_point(|range| range.0 < first);
            self.ranges[from..].iter().take_while(move |range| range.1 <= last)
        });
        let mut classes: Vec<Class> = covered.map(|&(.., class)| class).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }
}
