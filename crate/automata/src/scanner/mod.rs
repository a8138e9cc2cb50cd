//! The table-driven scanner: the longest match wins, and of equally long ones the earliest rule.
//!
//! The read head runs until the DFA dies, then backs up to where it last accepted. On its own that
//! is quadratic: given the rules `a` and `a*b`, each token of `aaaa…` reads to the end. So, after
//! Reps, the scanner remembers where a long read came to nothing, and does not go that way again.

mod skim;

use rustc_hash::FxHashSet;

use crate::table::DEAD;
use crate::{Recorder, RuleId, Span, State, Switch, Table};

/// Lexemes tile the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    /// `None` for one character at which no rule matches.
    pub rule: Option<RuleId>,
    pub span: Span,
}

/// The read head moved to `head`, which took the DFA to `state`, or killed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Read {
    pub head: usize,
    pub state: Option<State>,
}

/// Dead ends are remembered once in this many bytes, and shorter ones not at all.
const STRIDE: usize = 128;

pub struct Scanner<'a> {
    table: &'a Table,
    text: &'a str,
    at: usize,
    condition: u32,
    stack: Vec<u32>,
    /// Offsets and rows from which nothing is accepted. All of them are before `dead_ends_until`.
    dead_ends: FxHashSet<(usize, u32)>,
    dead_ends_until: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(table: &'a Table, text: &'a str) -> Self {
        Self {
            table,
            text,
            at: 0,
            condition: 0,
            stack: Vec::new(),
            dead_ends: FxHashSet::default(),
            dead_ends_until: 0,
        }
    }

    /// The start condition in which the next lexeme will be read. 0 is `INITIAL`.
    pub fn condition(&self) -> u32 {
        self.condition
    }

    #[inline]
    pub fn next_lexeme(&mut self, recorder: &mut impl Recorder<Read>) -> Option<Lexeme> {
        let (table, text, start) = (self.table, self.text, self.at);
        let cells = &table.cells[..];
        let mut row = table.starts[self.condition as usize];
        // The start state's own mark is not looked at: an empty match makes no token.
        let (mut mark, mut end) = (0, start + table.column_at(text, start)?.1);
        let mut head = start;
        while let Some((column, length)) = table.column_at(text, head) {
            row = cells[(row + column) as usize];
            head += length;
            recorder.record(|| Read { head, state: table.state(row) });
            if row == DEAD || head < self.dead_ends_until && self.dead_ends.contains(&(head, row)) {
                break;
            }
            if cells[row as usize] != 0 {
                (mark, end) = (cells[row as usize], head);
            }
        }
        if head > end + STRIDE {
            self.remember_dead_end(end..head);
        }
        self.at = end;
        let rule = Table::rule(mark).inspect(|&rule| self.switch(table.switches[rule as usize]));
        Some(Lexeme { rule, span: start..end })
    }

    #[inline]
    fn switch(&mut self, switch: Switch) {
        match switch {
            Switch::Stay => {}
            Switch::Begin(condition) => self.condition = condition,
            Switch::Push(condition) => self.stack.push(std::mem::replace(&mut self.condition, condition)),
            Switch::Pop => self.condition = self.stack.pop().unwrap_or(self.condition),
        }
    }

    /// Reads the current lexeme again, and notes the states in which it passed through `in_vain`.
    #[cold]
    fn remember_dead_end(&mut self, in_vain: Span) {
        let (mut head, mut row) = (self.at, self.table.starts[self.condition as usize]);
        while let Some((column, length)) = self.table.column_at(&self.text[..in_vain.end], head) {
            row = self.table.cells[(row + column) as usize];
            head += length;
            if head > in_vain.start && head % STRIDE < length {
                self.dead_ends.insert((head, row));
            }
        }
        self.dead_ends_until = self.dead_ends_until.max(in_vain.end);
    }
}

impl Iterator for Scanner<'_> {
    type Item = Lexeme;

    #[inline]
    fn next(&mut self) -> Option<Lexeme> {
        self.next_lexeme(&mut ())
    }
}
