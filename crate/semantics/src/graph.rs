//! Cycles among declarations.

/// A node on a cycle, if the graph has one. `edges[n]` lists where node `n` points.
pub(crate) fn on_cycle(edges: &[Vec<usize>]) -> Option<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        NotYet,
        Open,
        Done,
    }
    let mut visits = vec![Visit::NotYet; edges.len()];
    // Depth-first search, with each open node's unexplored edges on a stack.
    let all: Vec<usize> = (0..edges.len()).collect();
    let mut stack = vec![(None, all.iter())];
    while let Some((open, unexplored)) = stack.last_mut() {
        match unexplored.next() {
            Some(&next) if visits[next] == Visit::Open => return Some(next),
            Some(&next) if visits[next] == Visit::NotYet => {
                visits[next] = Visit::Open;
                stack.push((Some(next), edges[next].iter()));
            }
            Some(_) => {}
            None => {
                open.iter().for_each(|&node| visits[node] = Visit::Done);
                stack.pop();
            }
        }
    }
    None
}
