//! TikZ, in the idiom of its automata library, so that the figure is easy to edit.

use std::fmt::Write;

use super::is_shown;
use super::latex::{document, escape};
use super::placement::{Point, place};
use crate::lexical::Figure;
use crate::lexical::walk::Look;

const PREAMBLE: &str = "\\usepackage{tikz}\n\\usetikzlibrary{automata, arrows.meta}\n";
const OPENING: &str =
    "\\begin{tikzpicture}[>={Stealth[round]}, shorten >=1pt, auto, font=\\ttfamily, initial text=,
    every state/.style={minimum size=8mm, inner sep=1pt},
    trail/.style={fill=black!7}, lit/.style={very thick, fill=black!20}]\n";
/// In centimetres, from a state's centre.
const CLEARANCE: f64 = 0.75;
/// TeX's dimensions end at 575 cm.
const WIDEST: f64 = 500.0;

pub fn tikz(figure: &Figure) -> String {
    let grid = place(figure);
    let longest = figure.edges.iter().map(|edge| edge.label.chars().count()).max().unwrap_or(0);
    let columns = grid.values().map(|&(x, _)| x + 1.0).fold(1.0, f64::max);
    let (across, down) = if figure.has_epsilon() { (1.4, 1.8) } else { (2.4, 2.6) };
    let across = (across + 0.19 * longest as f64).min(WIDEST / columns);
    let point = |state| (grid[&state].0 * across, 0.0 - grid[&state].1 * down);
    let points: Vec<Point> = figure.nodes.iter().map(|node| point(node.state)).collect();

    let mut body = String::from(OPENING);
    for node in figure.nodes.iter().filter(|node| is_shown(node.look)) {
        let mut options = vec!["state".to_string()];
        options.extend(
            node.entry.as_ref().map(|conditions| format!("initial, initial text={{{}}}", escape(conditions))),
        );
        options.extend(node.accepting.then(|| "accepting".into()));
        let note = node.block.map(|block| format!("block {}", block + 1)).or(node.token.clone());
        options.extend(
            note.map(|note| format!("label={{[font=\\ttfamily\\scriptsize]below:{{{}}}}}", escape(&note))),
        );
        options.extend(
            [(Look::Trail, "trail"), (Look::Lit, "lit")]
                .iter()
                .filter(|(look, _)| *look == node.look)
                .map(|(_, style)| style.to_string()),
        );
        let (x, y) = point(node.state);
        _ = writeln!(
            body,
            "  \\node[{}] (n{}) at ({x:.2}, {y:.2}) {{{}}};",
            options.join(", "),
            node.state,
            escape(&node.name)
        );
    }
    for edge in figure.edges.iter().filter(|edge| is_shown(edge.look)) {
        let (from, to) = (point(edge.from), point(edge.to));
        let has_reverse = figure.edges.iter().any(|other| (other.from, other.to) == (edge.to, edge.from));
        let shape = match bend(from, to, &points, has_reverse) {
            _ if edge.from == edge.to => format!(
                "loop {}",
                if from.1 < 0.0 && figure.nodes.iter().all(|node| node.token.is_none()) {
                    "below"
                } else {
                    "above"
                }
            ),
            0 => String::new(),
            angle @ 1.. => format!("bend left={angle}"),
            angle => format!("bend right={}, swap", -angle),
        };
        let weight = if edge.look == Look::Lit { ", very thick" } else { "" };
        _ = writeln!(
            body,
            "  \\path[->{weight}] (n{}) edge[{shape}] node {{{}}} (n{});",
            edge.from,
            escape(&edge.label),
            edge.to
        );
    }
    let remark =
        figure.around.as_ref().map(|state| format!("% Only the neighbourhood of state {}.\n", escape(state)));
    document(PREAMBLE, &(remark.unwrap_or_default() + &body + "\\end{tikzpicture}\n"))
}

/// The gentlest bend, in degrees to the left, that keeps clear of the other states, or else the clearest.
fn bend(from: Point, to: Point, states: &[Point], has_reverse: bool) -> i32 {
    let clearance = |angle: i32| {
        let others = states.iter().filter(|&&state| state != from && state != to);
        let distances = others.flat_map(|state| {
            (1..40).map(move |step| distance(*state, along(from, to, angle, f64::from(step) / 40.0)))
        });
        distances.fold(CLEARANCE, f64::min)
    };
    let angles = (0..=6).flat_map(|step| [-15 * step, 15 * step]);
    // Two edges that both bend left cannot meet.
    let angles = angles.filter(|&angle| angle > 0 || !has_reverse);
    angles.min_by(|&left, &right| clearance(right).total_cmp(&clearance(left))).unwrap_or(0)
}

/// A point of the Bézier curve that TikZ draws for a bend.
fn along(from: Point, to: Point, angle: i32, t: f64) -> Point {
    const CONTROL_DISTANCE: f64 = 0.3915;
    let (sine, cosine) = f64::from(angle).to_radians().sin_cos();
    let (near, far) = (3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t));
    let onward = near * CONTROL_DISTANCE * cosine + far * (1.0 - CONTROL_DISTANCE * cosine) + t.powi(3);
    let leftward = (near + far) * CONTROL_DISTANCE * sine;
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    (from.0 + onward * dx - leftward * dy, from.1 + onward * dy + leftward * dx)
}

fn distance(left: Point, right: Point) -> f64 {
    (left.0 - right.0).hypot(left.1 - right.1)
}
