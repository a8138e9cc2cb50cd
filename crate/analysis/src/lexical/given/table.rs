//! A table of transitions: typed with spaces, pasted from a spreadsheet, or in CSV or Markdown.
//!
//! ```text
//!        a      b   ε
//! -> p   {p,q}  p   -
//!    q   -      r   r
//!  * r   -      -   -
//! ```

use rustc_hash::FxHashMap;
use tarn_automata::regex::Kind;
use tarn_automata::{CharSet, Problem, Regex, Span};

use super::Named;

const ARROWS: [&str; 4] = ["->", "→", "=>", "⇒"];
const NO_MOVE: [&str; 7] = ["", "-", "–", "—", "∅", "Ø", "{}"];

struct Line {
    cells: Vec<String>,
    span: Span,
}

enum Column {
    Symbols(CharSet),
    Epsilon,
    /// One that Tarn's own tables have, beside the moves.
    Remark,
}

/// Some line but the first begins with an arrow.
pub fn is_table(text: &str) -> bool {
    text.trim().split(['\n', '\r']).skip(1).any(is_start_row)
}

fn is_start_row(line: &str) -> bool {
    let line = line.trim_start_matches(|mark: char| mark.is_whitespace() || "*|\"\\,;".contains(mark));
    ARROWS.iter().any(|arrow| line.starts_with(arrow))
}

pub fn read(text: &str) -> Result<Named, Problem> {
    let lines = lines(text);
    let [head, rows @ ..] = &lines[..] else {
        return Err(Problem::error(0..0, "A table needs a row of symbols."));
    };
    let width = rows.iter().map(|row| row.cells.len() - 1).max().unwrap_or(0);
    // The corner above the states may be missing, or have a title.
    let has_corner = head.cells.len() > width || head.cells[0].is_empty();
    let columns = head.cells[usize::from(has_corner)..]
        .iter()
        .map(|cell| column(cell, &head.span))
        .collect::<Result<Vec<_>, _>>()?;

    let mut named = Named::default();
    let mut states = FxHashMap::default();
    for row in rows {
        let error = |message: String| Err(Problem::error(row.span.clone(), message));
        let (name, starts, accepts) = state(&row.cells[0]);
        if name.is_empty() {
            return error("A row begins with the name of its state.".into());
        }
        if row.cells.len() != columns.len() + 1 {
            let counts =
                format!("This row has {} entries for {} symbols.", row.cells.len() - 1, columns.len());
            return error(format!("{counts} Write `-` for no move, and `{{p,q}}` for a choice."));
        }
        let state = named.add_state(name, accepts)?;
        if states.insert(name, state).is_some() {
            return error(format!("The state `{name}` already has a row."));
        }
        named.nfa.starts.extend(starts.then_some(state));
        if named.nfa.starts.len() > 1 {
            return error("An automaton has one start state, and this is a second.".into());
        }
    }
    if named.nfa.starts.is_empty() {
        return Err(Problem::error(head.span.clone(), "Mark the start state with `->` before its name."));
    }

    for (from, row) in (0..).zip(rows) {
        for (column, cell) in
            columns.iter().zip(&row.cells[1..]).filter(|(column, _)| !matches!(column, Column::Remark))
        {
            // A state may itself be named like a set, as in a table made by the subset construction.
            let targets = match states.contains_key(cell.as_str()) {
                true => vec![cell.as_str()],
                false => cell.split(['{', '}', ',', ' ']).filter(|name| !NO_MOVE.contains(name)).collect(),
            };
            for name in targets {
                let unknown = || Problem::error(row.span.clone(), format!("The state `{name}` has no row."));
                let to = *states.get(name).ok_or_else(unknown)?;
                match column {
                    Column::Symbols(symbols) => named.nfa.add_edge(from, symbols, to),
                    _ => named.nfa.add_epsilon(from, to),
                }
            }
        }
    }
    Ok(named)
}

fn column(cell: &str, span: &Span) -> Result<Column, Problem> {
    let mut characters = cell.chars();
    match (cell, characters.next(), characters.next()) {
        ("ε" | "ϵ" | "λ" | "eps" | "epsilon", ..) => Ok(Column::Epsilon),
        ("NFA states" | "DFA states", ..) => Ok(Column::Remark),
        ("any", ..) => Ok(Column::Symbols(CharSet::default().complement())),
        (_, Some(only), None) if only != '␣' => Ok(Column::Symbols(only.into())),
        _ => match Regex::parse(&cell.replace('␣', "\\ ").replace("\\\\ ", "\\␣"))
            .value
            .map(|regex| regex.kind)
        {
            Some(Kind::Symbol(symbols)) => Ok(Column::Symbols(symbols)),
            _ => {
                let message = format!(
                    "A table's first row has a symbol, a class or ε for each column, and `{cell}` is none of those."
                );
                Err(Problem::error(span.clone(), message))
            }
        },
    }
}

/// The name in `-> *q`, whether it starts, and whether it accepts.
fn state(mut cell: &str) -> (&str, bool, bool) {
    let (mut starts, mut accepts) = (false, false);
    loop {
        cell = cell.trim();
        if let Some(rest) = ARROWS.iter().find_map(|arrow| cell.strip_prefix(arrow)) {
            (cell, starts) = (rest, true);
        } else if let Some(rest) = cell.strip_prefix('*').or(cell.strip_suffix('*')) {
            (cell, accepts) = (rest, true);
        } else {
            return (cell, starts, accepts);
        }
    }
}

/// The lines that hold cells. Titles, rules, fences and empty rows are left out.
fn lines(text: &str) -> Vec<Line> {
    let mut start = 0;
    let spanned = text.split_inclusive(['\n', '\r']).map(|line| {
        start += line.len();
        let content = line.trim_end_matches(['\n', '\r']);
        (content.trim_start_matches('\u{feff}'), start - line.len()..start - line.len() + content.len())
    });
    let spanned: Vec<_> = spanned.collect();
    let start_row = spanned.iter().skip(1).find(|(line, _)| is_start_row(line));
    let separator = start_row.and_then(|(line, _)| separator(line));
    let mut lines: Vec<Line> =
        spanned.into_iter().map(|(line, span)| Line { cells: cells(line, separator), span }).collect();
    let is_rule = |cell: &String| cell.len() > 2 && cell.chars().all(|mark| "-:=+`".contains(mark));
    lines.retain(|line| !line.cells.iter().all(|cell| cell.is_empty() || is_rule(cell)));

    let is_filled = |cell: &String| !cell.is_empty();
    let first = lines.iter().filter_map(|line| line.cells.iter().position(is_filled)).min();
    let last = lines.iter().filter_map(|line| line.cells.iter().rposition(is_filled)).max();
    let used = first.unwrap_or(0)..last.map_or(0, |last| last + 1);
    for line in &mut lines {
        line.cells.truncate(used.end);
        line.cells.drain(..used.start);
    }
    let is_title = |line: &&Line| {
        line.cells[0].chars().count() > 1
            && line.cells[1..].iter().all(String::is_empty)
            && column(&line.cells[0], &line.span).is_err()
    };
    lines.split_off(lines.iter().take_while(is_title).count())
}

/// What the start state's row has between its cells, if it is not just spaces. Sets have commas of their own.
fn separator(row: &str) -> Option<u8> {
    let outside_sets: String =
        row.split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after)).collect();
    let first_cell =
        state(outside_sets.trim_start_matches('"')).0.split_whitespace().next().unwrap_or_default();
    match () {
        () if outside_sets.contains('|') => Some(b'|'),
        () if outside_sets.contains(';') => Some(b';'),
        () if first_cell.contains(',') => Some(b','),
        () if outside_sets.trim().contains('\t') && !outside_sets.starts_with(' ') => Some(b'\t'),
        () => None,
    }
}

fn cells(line: &str, separator: Option<u8>) -> Vec<String> {
    let parts: Vec<String> = match separator {
        None => line.split_whitespace().map(String::from).collect(),
        Some(b'|') => markdown_cells(line),
        Some(separator) => {
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .delimiter(separator)
                .buffer_capacity(256)
                .from_reader(line.as_bytes());
            reader.records().flatten().next().iter().flatten().map(|cell| cell.trim().to_string()).collect()
        }
    };
    // Put together again what was cut inside a set, or between a state's marks and its name.
    let mut cells: Vec<String> = Vec::new();
    for part in parts {
        let is_first = cells.len() == 1;
        match cells.last_mut() {
            Some(last) if last.len() > 1 && last.starts_with('{') && !last.ends_with('}') => {
                *last += &format!(",{part}")
            }
            Some(last) if is_first && last != "*" && !last.is_empty() && state(last).0.is_empty() => {
                *last += &part
            }
            Some(last) if is_first && last == "*" && separator.is_none() => *last += &part,
            _ => cells.push(part),
        }
    }
    cells
}

/// A backslash before punctuation is Markdown's own.
fn markdown_cells(line: &str) -> Vec<String> {
    let mut cells = vec![String::new()];
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && next.is_ascii_punctuation());
        match cells.last_mut() {
            Some(cell) if character != '|' => cell.push(escaped.unwrap_or(character)),
            _ => cells.push(String::new()),
        }
    }
    cells.into_iter().map(|cell| cell.trim().to_string()).collect()
}
