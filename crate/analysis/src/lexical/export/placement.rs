//! Puts states on a grid, for the formats that need coordinates and have no layout engine.

use rustc_hash::FxHashMap;
use tarn_automata::State;

use crate::lexical::Figure;

/// In grid units, with y downward.
pub type Point = (f64, f64);

/// Left to right in columns. In each, a state is level with those that lead to it, as far as there is room.
pub fn place(figure: &Figure) -> FxHashMap<State, Point> {
    let mut sources: FxHashMap<State, Vec<State>> = FxHashMap::default();
    for edge in figure.edges.iter().filter(|edge| edge.from < edge.to) {
        sources.entry(edge.to).or_default().push(edge.from);
    }
    // Both constructions number states so that an edge to a higher number leads onward. Thompson's
    // fragments end after all of their parts; a DFA's states are found by their shortest paths.
    let is_nfa = figure.edges.iter().any(|edge| edge.arrow.epsilon);
    let mut column_of: FxHashMap<State, usize> = FxHashMap::default();
    let mut columns: Vec<Vec<State>> = Vec::new();
    for node in &figure.nodes {
        let after = sources.get(&node.state).into_iter().flatten().map(|source| column_of[source] + 1);
        let column = if is_nfa { after.max() } else { after.min() }.unwrap_or(0);
        column_of.insert(node.state, column);
        columns.resize(columns.len().max(column + 1), Vec::new());
        columns[column].push(node.state);
    }

    let mut points: FxHashMap<State, Point> = FxHashMap::default();
    for (x, states) in columns.iter().enumerate() {
        let level = |state: &State| {
            let placed =
                sources.get(state).into_iter().flatten().filter_map(|source| Some(points.get(source)?.1));
            let (low, high) = placed.fold((f64::MAX, f64::MIN), |(low, high), y| (low.min(y), high.max(y)));
            (low + high) / 2.0
        };
        let mut wishes: Vec<(f64, State)> = states.iter().map(|state| (level(state), *state)).collect();
        wishes.sort_by(|left, right| left.0.total_cmp(&right.0));
        let mut spread: Vec<f64> = Vec::new();
        for &(wish, _) in &wishes {
            spread.push(spread.last().map_or(wish, |above| wish.max(above + 1.0)));
        }
        let drift =
            spread.iter().zip(&wishes).map(|(y, (wish, _))| y - wish).sum::<f64>() / states.len() as f64;
        points.extend(wishes.iter().zip(spread).map(|(&(_, state), y)| (state, (x as f64, y - drift))));
    }
    points
}
