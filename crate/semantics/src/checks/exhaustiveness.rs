//! Values that no arm matches, and arms that no value reaches.
//!
//! This is Maranget's algorithm on a matrix of patterns, with a row for each arm. It splits the values
//! by the constructor in the first column, keeps the rows that can match each, and goes on with the
//! constructor's parts. With no columns left, the first row is the one that wins; with no rows, a value
//! is missing. The problem is NP-hard, so the work is capped.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tarn_desugar::*;
use tarn_syntax::{Diagnostic, Severity, Span};

use super::Pass;
use crate::{Constructor, DataId};

const MAX_WORK: usize = 5_000_000;
const MAX_DEPTH: usize = 1200;

pub(super) fn check(pass: &mut Pass) {
    let mut work = 0;
    for (_, expression) in pass.expressions() {
        if let ExprKind::Match { scrutinee, arms } = &expression.kind
            && expression.origin == Origin::Written
        {
            check_match(pass, expression.span.until(pass.core[*scrutinee].outer), arms, &mut work);
        }
    }
}

fn check_match(pass: &mut Pass, head: Span, arms: &[Arm], work: &mut usize) {
    let rows = arms.iter().enumerate().flat_map(|(index, arm)| {
        let alternatives = match &pass.core[arm.pattern].kind {
            PatternKind::Or(alternatives) => &alternatives[..],
            _ => std::slice::from_ref(&arm.pattern),
        };
        alternatives.iter().map(move |&pattern| Row {
            cells: vec![Some(pattern)],
            arm: index,
            is_guarded: arm.guard.is_some(),
        })
    });
    let mut search = Search { pass, is_reached: vec![false; arms.len()], work };
    let Ok(missing) = search.explore(rows.collect(), 1, 0) else {
        let message =
            format!("Checking that this `match` covers every value passes the limit of {MAX_WORK} steps.");
        return pass.report(Diagnostic::new(Severity::Hint, head, message));
    };
    let is_reached = search.is_reached;
    if let Some(example) = missing.and_then(|mut values| values.pop()) {
        let guards = if arms.iter().any(|arm| arm.guard.is_some()) {
            " An arm with `when` may not match."
        } else {
            ""
        };
        pass.report(Diagnostic::warning(
            head,
            format!("This `match` has no arm for `{}`.{guards}", example.text),
        ));
    }
    for (arm, _) in arms.iter().zip(is_reached).filter(|(_, is_reached)| !is_reached) {
        let message = "This arm is never reached: the arms above match all that it does.";
        pass.report(Diagnostic::warning(pass.core[arm.pattern].span, message));
    }
}

#[derive(Clone)]
struct Row {
    /// The first column is last. `None` matches anything.
    cells: Vec<Option<PatternId>>,
    arm: usize,
    is_guarded: bool,
}

/// What a pattern asks of the outermost part of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Test<'a> {
    Constructor(Constructor),
    Record(DataId),
    Tuple,
    Unit,
    Bool(bool),
    Int(i64),
    Str(&'a str),
}

/// A pattern for values that no row matches.
struct Example {
    text: String,
    is_atom: bool,
    /// For a pair of a head and a tail, the list that `Cons` makes of it.
    as_list: Option<String>,
}

struct TooHard;

struct Search<'p, 'a> {
    pass: &'p Pass<'a>,
    is_reached: Vec<bool>,
    work: &'p mut usize,
}

impl<'a> Search<'_, 'a> {
    /// Marks the arms that some value reaches. Returns a missing value for each column, first column last.
    fn explore(
        &mut self,
        mut rows: Vec<Row>,
        columns: usize,
        depth: usize,
    ) -> Result<Option<Vec<Example>>, TooHard> {
        *self.work += rows.len() * (1 + columns / 8);
        if *self.work > MAX_WORK || depth > MAX_DEPTH {
            return Err(TooHard);
        }
        // A row that matches anything wins, unless its guard fails.
        let decided =
            rows.iter().take_while(|row| row.cells.iter().all(|&cell| self.test(cell).is_none())).count();
        for row in rows.drain(..decided) {
            self.is_reached[row.arm] = true;
            if !row.is_guarded {
                return Ok(None);
            }
        }
        if rows.is_empty() {
            return Ok(Some((0..columns).map(|_| anything()).collect()));
        }

        let mut tested: IndexMap<Test, Vec<usize>, FxBuildHasher> = IndexMap::default();
        let mut untested = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            match self.test(row.cells[columns - 1]) {
                Some(test) => tested.entry(test).or_default().push(index),
                None => untested.push(index),
            }
        }
        let mut missing = None;
        if let Some(example) = self.other_value(&tested) {
            let rest = untested.iter().map(|&index| self.specialize(&rows[index], 0)).collect();
            missing = self
                .explore(rest, columns - 1, depth + 1)?
                .map(|values| values.into_iter().chain([example]).collect());
        }
        for (test, mut matching) in tested {
            let arity =
                matching.iter().map(|&index| self.arity(rows[index].cells[columns - 1])).max().unwrap_or(0);
            matching.extend(&untested);
            matching.sort();
            let rest = matching.iter().map(|&index| self.specialize(&rows[index], arity)).collect();
            if let (Some(mut values), None) = (self.explore(rest, columns - 1 + arity, depth + 1)?, &missing)
            {
                let parts = values.drain(columns - 1..).rev().collect();
                values.push(self.example(test, parts));
                missing = Some(values);
            }
        }
        Ok(missing)
    }

    /// The pattern under any `as`.
    fn pattern(&self, cell: Option<PatternId>) -> Option<(PatternId, &'a PatternKind)> {
        let mut id = cell?;
        while let PatternKind::As { pattern, .. } = self.pass.core[id].kind {
            id = pattern;
        }
        Some((id, &self.pass.core[id].kind))
    }

    fn test(&self, cell: Option<PatternId>) -> Option<Test<'a>> {
        match self.pattern(cell)? {
            (id, PatternKind::Constructor { .. }) => {
                self.pass.resolution.pattern_constructor(id).map(Test::Constructor)
            }
            (id, PatternKind::Record { .. }) => self.pass.resolution.pattern_record(id).map(Test::Record),
            (_, PatternKind::Tuple(_)) => Some(Test::Tuple),
            (_, PatternKind::Literal(Literal::Bool(value))) => Some(Test::Bool(*value)),
            (_, PatternKind::Literal(Literal::Int(value))) => Some(Test::Int(*value)),
            (_, PatternKind::Literal(Literal::Str(value))) => Some(Test::Str(value)),
            (_, PatternKind::Literal(_)) => Some(Test::Unit),
            _ => None,
        }
    }

    fn arity(&self, cell: Option<PatternId>) -> usize {
        match (self.test(cell), self.pattern(cell)) {
            (Some(Test::Record(record)), _) => self.pass.resolution[record].members.len(),
            (_, Some((_, PatternKind::Tuple(items)))) => items.len(),
            (_, Some((_, PatternKind::Constructor { payload: Some(_), .. }))) => 1,
            _ => 0,
        }
    }

    /// The row with its first pattern replaced by `arity` columns for its parts.
    fn specialize(&self, row: &Row, arity: usize) -> Row {
        let (&first, rest) = row.cells.split_last().expect("a column to split on");
        let mut cells = Vec::with_capacity(rest.len() + arity);
        cells.extend(rest.iter().copied().chain(std::iter::repeat_n(None, arity)));
        let mut place = |index: usize, part: PatternId| cells[rest.len() + arity - 1 - index] = Some(part);
        match (self.test(first), self.pattern(first)) {
            (Some(Test::Record(record)), Some((_, PatternKind::Record { fields, .. }))) => {
                for (field, part) in fields {
                    self.pass
                        .resolution
                        .field(record, field.name)
                        .into_iter()
                        .for_each(|index| place(index, *part));
                }
            }
            (_, Some((_, PatternKind::Tuple(items)))) => {
                items.iter().enumerate().for_each(|(index, &item)| place(index, item))
            }
            (_, Some((_, PatternKind::Constructor { payload: Some(payload), .. }))) => place(0, *payload),
            _ => {}
        }
        Row { cells, ..*row }
    }

    /// A value that passes none of the tests, if there is one.
    fn other_value<T>(&self, tested: &IndexMap<Test<'a>, T, FxBuildHasher>) -> Option<Example> {
        let is_other = |test: &Test| !tested.contains_key(test);
        let other = match tested.keys().next() {
            None | Some(Test::Str(_)) => return Some(anything()),
            Some(&Test::Constructor(Constructor { data, .. })) => {
                let count = self.pass.resolution[data].members.len() as u32;
                (0..count).map(|index| Test::Constructor(Constructor { data, index })).find(is_other)
            }
            Some(Test::Bool(_)) => [true, false].map(Test::Bool).into_iter().find(is_other),
            Some(Test::Int(_)) => (0..).map(Test::Int).find(is_other),
            Some(Test::Record(_) | Test::Tuple | Test::Unit) => None,
        }?;
        let has_payload =
            matches!(other, Test::Constructor(it) if self.pass.resolution[it].annotation.is_some());
        Some(self.example(other, Vec::from_iter(has_payload.then(anything))))
    }

    fn example(&self, test: Test, parts: Vec<Example>) -> Example {
        let (core, resolution) = (self.pass.core, self.pass.resolution);
        let texts = || parts.iter().map(|part| part.text.as_str());
        let text = match test {
            Test::Constructor(constructor) => match (&core[resolution[constructor].name.name], parts.first())
            {
                ("Nil", None) => "[]".to_owned(),
                ("Cons", Some(pair)) if pair.text == "_" => "[_, ..._]".to_owned(),
                ("Cons", Some(Example { as_list: Some(list), .. })) => list.clone(),
                (name, None) => name.to_owned(),
                (name, Some(Example { text, is_atom, .. })) => {
                    let payload =
                        if *is_atom && !text.starts_with('[') { text.clone() } else { format!("({text})") };
                    return Example { text: format!("{name} {payload}"), is_atom: false, as_list: None };
                }
            },
            Test::Record(record) => {
                let fields = resolution[record].members.iter().zip(texts()).filter(|(_, text)| *text != "_");
                let fields: Vec<_> =
                    fields.map(|(field, text)| format!("{} = {text}", &core[field.name.name])).collect();
                format!("{} {{ {} }}", &core[resolution[record].name.name], fields.join(", "))
            }
            Test::Tuple | Test::Unit => format!("({})", texts().collect::<Vec<_>>().join(", ")),
            Test::Bool(value) => value.to_string(),
            Test::Int(value) => value.to_string(),
            Test::Str(value) => format!("{value:?}"),
        };
        let as_list = match (test, &parts[..]) {
            (Test::Tuple, [head, tail]) if tail.text == "[]" => Some(format!("[{}]", head.text)),
            (Test::Tuple, [head, tail]) => {
                Some(format!("[{}, {}", head.text, tail.text.strip_prefix('[').unwrap_or("..._]")))
            }
            _ => None,
        };
        Example { text, is_atom: true, as_list }
    }
}

fn anything() -> Example {
    Example { text: "_".to_owned(), is_atom: true, as_list: None }
}
