//! A class's answers as a spreadsheet saves them, and its grades as a spreadsheet can safely open them.

use csv::{ReaderBuilder, StringRecord, Writer};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Verdict;
use crate::{Diagnostic, Severity};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down to look for the headings, past a title and blank rows.
const HEADING_ROWS: usize = 20;
const NAME_WORDS: [&str; 3] = ["name", "student", "email"];
const ANSWER_WORDS: [&str; 4] = ["answer", "response", "submission", "link"];

#[derive(Debug, Default, Serialize, TS)]
pub struct Class {
    pub submissions: Vec<Submission>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, TS)]
pub struct Submission {
    pub name: String,
    pub answer: String,
}

pub fn read_class(text: &str) -> Class {
    match submissions(text) {
        Ok(submissions) => Class { submissions, diagnostics: Vec::new() },
        Err(message) => {
            Class { diagnostics: vec![Diagnostic::new(Severity::Error, message, 0, 0)], ..Class::default() }
        }
    }
}

fn submissions(text: &str) -> Result<Vec<Submission>, String> {
    // The right delimiter is the one under which some row reads as the headings.
    let (delimiter, columns, rows) = DELIMITERS
        .into_iter()
        .find_map(|delimiter| {
            let mut rows = records(text, delimiter);
            let columns = rows.by_ref().take(HEADING_ROWS).find_map(Columns::named_by)?;
            Some((delimiter, columns, rows))
        })
        .ok_or("No row has the headings. One column must be headed “name” and another “answer”.")?;
    if let [first, second, ..] = columns.answers[..] {
        let [first, second] = [first, second].map(|column| columns.headings[column].trim());
        return Err(format!(
            "Both “{first}” and “{second}” could be the answers. Head just one of them “answer”."
        ));
    }
    let is_blank = |row: &StringRecord| row.iter().all(|cell| cell.trim().is_empty());
    // What was copied from a chat or a web page may still be inside a Markdown fence.
    let is_fence =
        |row: &StringRecord| row.len() == 1 && ["```", "~~~"].iter().any(|it| row[0].trim().starts_with(it));
    let is_data = |row: &StringRecord| *row != columns.headings && !is_blank(row) && !is_fence(row);
    let submissions: Vec<_> =
        rows.filter(is_data).map(|row| columns.submission(&row)).collect::<Result<_, _>>()?;
    if let Some(last) = submissions.last().filter(|_| ends_inside_quotes(text, delimiter)) {
        return Err(format!(
            "A quote in the row for “{}” is never closed, so it swallows the rows below.",
            last.name
        ));
    }
    if submissions.is_empty() {
        return Err("There are no answers under the headings.".into());
    }
    Ok(submissions)
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// The reader forgives an open quote, but then one more line makes no more rows.
fn ends_inside_quotes(text: &str, delimiter: u8) -> bool {
    records(&format!("{text}\n."), delimiter).count() == records(text, delimiter).count()
}

struct Columns {
    headings: StringRecord,
    /// A first and a last name may have a column each.
    names: Vec<usize>,
    answers: Vec<usize>,
}

impl Columns {
    fn named_by(headings: StringRecord) -> Option<Self> {
        let words: Vec<_> = headings.iter().map(|heading| heading.trim().to_lowercase()).collect();
        let matching = |wanted: &[&str], skipped: &[usize]| {
            let those = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
                (0..words.len())
                    .filter(|column| !skipped.contains(column) && matches(&words[*column]))
                    .collect()
            };
            let by_word =
                |&word: &&str| [those(&|heading| heading == word), those(&|heading| heading.contains(word))];
            wanted.iter().flat_map(by_word).find(|columns| !columns.is_empty())
        };
        let answers = matching(&ANSWER_WORDS, &[])?;
        let names = matching(&NAME_WORDS, &answers)?;
        Some(Self { headings, names, answers })
    }

    fn submission(&self, row: &StringRecord) -> Result<Submission, String> {
        let cell = |column: usize| row.get(column).unwrap_or_default();
        let names: Vec<_> = self.names.iter().map(|&column| cell(column).trim()).collect();
        let name = names.join(" ").trim().to_owned();
        if row.iter().skip(self.headings.len()).any(|extra| !extra.trim().is_empty()) {
            return Err(format!(
                "The row for “{name}” has more cells than there are headings. An answer that holds a comma or a \
                 semicolon needs quotes around it."
            ));
        }
        Ok(Submission { name, answer: cell(self.answers[0]).to_owned() })
    }
}

pub fn write_grades(grades: &[(Submission, Verdict)]) -> String {
    // Without a byte order mark, Excel reads the file in the system's code page.
    let mut writer = Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let mut write = |cells: [&str; 4]| writer.write_record(cells.map(as_text)).expect("memory takes any row");
    write(["name", "verdict", "reason", "answer"]);
    for (Submission { name, answer }, Verdict { correct, reason, .. }) in grades {
        write([name, if *correct { "right" } else { "wrong" }, reason, answer]);
    }
    String::from_utf8(writer.into_inner().expect("memory takes any row")).expect("the cells are text")
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula || cell.starts_with(['\t', '\r']) { format!("'{cell}") } else { cell.to_owned() }
}
