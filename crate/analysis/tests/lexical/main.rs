mod exports;
mod generated;
mod given;
mod steps;
mod totality;
mod views;

use tarn_analysis::lexical::{AutomataView, Query, Subject, Walk};

fn at_step(walk: Walk, step: usize, input: &str) -> Query {
    Query { walk: Some(walk), step: Some(step), input: input.into(), ..Query::default() }
}

/// The view at each step.
fn walk(subject: &Subject, walk: Walk, input: &str) -> Vec<AutomataView> {
    let steps = subject.view(&at_step(walk, 0, input)).story.steps;
    (0..steps).map(|step| subject.view(&at_step(walk, step, input))).collect()
}

fn reasons(subject: &Subject, algorithm: Walk, input: &str) -> String {
    subject.reasons(at_step(algorithm, 0, input)).map(|reason| reason + "\n").collect()
}
