//! Thompson's construction: each part of a regex becomes a fragment of NFA.
//!
//! A fragment has one start, which no edge enters, and one end, which no edge leaves. That is why
//! fragments can be joined without looking inside them. States are numbered as in the Dragon Book:
//! a construct's start, its operands, its end.

use crate::regex::{Kind, Regex};
use crate::{Nfa, Recorder, RuleId, Span, State};

/// A finished fragment. Operands are finished before their operator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fragment {
    pub construct: Construct,
    pub span: Span,
    pub start: State,
    pub end: State,
    /// How many edges the NFA has once this fragment is finished.
    pub edges: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    Epsilon,
    Symbol,
    Nothing,
    Concatenation { shared: State },
    Union,
    Star,
    Plus,
    Optional,
    Counted,
}

pub fn thompson(regex: &Regex, recorder: &mut impl Recorder<Fragment>) -> Nfa {
    let mut nfa = Nfa::default();
    let start = add_rule(&mut nfa, regex, 0, recorder);
    nfa.starts.push(start);
    nfa
}

/// Adds a fragment whose end accepts `rule`, and returns its start.
pub(crate) fn add_rule(
    nfa: &mut Nfa,
    regex: &Regex,
    rule: RuleId,
    recorder: &mut impl Recorder<Fragment>,
) -> State {
    let start = nfa.add_state();
    let end = Builder { nfa, recorder }.fragment(regex, start);
    nfa.accepts[end as usize] = Some(rule);
    start
}

struct Builder<'a, R> {
    nfa: &'a mut Nfa,
    recorder: &'a mut R,
}

impl<R: Recorder<Fragment>> Builder<'_, R> {
    /// Builds onward from `start`, and returns the fragment's end.
    fn fragment(&mut self, regex: &Regex, start: State) -> State {
        let span = regex.span.clone();
        match &regex.kind {
            Kind::Epsilon | Kind::Repeat { max: Some(0), .. } => {
                let end = self.nfa.add_state();
                self.nfa.add_epsilon(start, end);
                self.finish(Construct::Epsilon, span, start, end)
            }
            Kind::Symbol(set) => {
                let end = self.nfa.add_state();
                self.nfa.add_edge(start, set, end);
                self.finish(
                    if set.is_empty() { Construct::Nothing } else { Construct::Symbol },
                    span,
                    start,
                    end,
                )
            }
            Kind::Group(inner) => self.fragment(inner, start),
            Kind::Concatenation(parts) => self.concatenation(parts, start),
            Kind::Union(alternatives) => self.union(alternatives, start),
            Kind::Repeat { inner, min: 0, max: None } => self.wrap(Construct::Star, inner, span, start),
            Kind::Repeat { inner, min: 1, max: None } => self.wrap(Construct::Plus, inner, span, start),
            Kind::Repeat { inner, min: 0, max: Some(1) } => {
                self.wrap(Construct::Optional, inner, span, start)
            }
            Kind::Repeat { inner, min, max } => self.counted(inner, *min, *max, span, start),
        }
    }

    /// `st`: the end of `s` is the start of `t`.
    fn concatenation(&mut self, parts: &[Regex], start: State) -> State {
        let mut shared = self.fragment(&parts[0], start);
        for part in &parts[1..] {
            let end = self.fragment(part, shared);
            shared = self.finish(
                Construct::Concatenation { shared },
                parts[0].span.start..part.span.end,
                start,
                end,
            );
        }
        shared
    }

    /// ```text
    ///        ε ↗ [ s ] ↘ ε
    /// start                end        r|s|t is (r|s)|t
    ///        ε ↘ [ t ] ↗ ε
    /// ```
    fn union(&mut self, alternatives: &[Regex], start: State) -> State {
        let mut starts = vec![start];
        starts.extend(alternatives[2..].iter().map(|_| self.nfa.add_state()));
        let mut left_start = self.nfa.add_state();
        let mut left_end = self.fragment(&alternatives[0], left_start);
        for (right, start) in alternatives[1..].iter().zip(starts.into_iter().rev()) {
            let right_start = self.nfa.add_state();
            let right_end = self.fragment(right, right_start);
            let end = self.nfa.add_state();
            for (from, to) in [(start, left_start), (start, right_start), (left_end, end), (right_end, end)] {
                self.nfa.add_epsilon(from, to);
            }
            self.finish(Construct::Union, alternatives[0].span.start..right.span.end, start, end);
            (left_start, left_end) = (start, end);
        }
        left_end
    }

    /// ```text
    ///            ╭─ ε ─╮              `s?` has no edge back
    ///            ↓     │
    /// start ─ε→ [   s   ] ─ε→ end
    ///   ╰────────── ε ─────────↗      `s+` has no edge past
    /// ```
    fn wrap(&mut self, construct: Construct, inner: &Regex, span: Span, start: State) -> State {
        let inner_start = self.nfa.add_state();
        let inner_end = self.fragment(inner, inner_start);
        let end = self.nfa.add_state();
        self.nfa.add_epsilon(start, inner_start);
        self.nfa.add_epsilon(inner_end, end);
        if construct != Construct::Optional {
            self.nfa.add_epsilon(inner_end, inner_start);
        }
        if construct != Construct::Plus {
            self.nfa.add_epsilon(start, end);
        }
        self.finish(construct, span, start, end)
    }

    /// `s{2,}` is `ss+`. `s{2,4}` is four copies in a row, with a way out before each of the last two.
    fn counted(&mut self, inner: &Regex, min: u32, max: Option<u32>, span: Span, start: State) -> State {
        let mut exits = Vec::new();
        let mut end = start;
        for copy in 0..max.unwrap_or_else(|| min - 1) {
            if copy >= min {
                exits.push(end);
            }
            end = self.fragment(inner, end);
        }
        if max.is_none() {
            end = self.wrap(Construct::Plus, inner, span.clone(), end);
        }
        for exit in exits {
            self.nfa.add_epsilon(exit, end);
        }
        self.finish(Construct::Counted, span, start, end)
    }

    fn finish(&mut self, construct: Construct, span: Span, start: State, end: State) -> State {
        let edges = self.nfa.edges().len();
        self.recorder.record(|| Fragment { construct, span, start, end, edges });
        end
    }
}
