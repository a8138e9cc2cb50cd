//! Exports for regexes, automata and scanners.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Int32Array, Reflect};
use serde::Deserialize;
use tarn_analysis::lexical::{
    self, Automata, AutomataView, Comparison, Cost, Exported, FigureFormat, Growth, Language, Query, Scan,
    Stage, Subject, TokenRule, Trial,
};
use ts_rs::TS;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::crossing::{Partial, answer, from_js};
use crate::program::Document;

#[derive(Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum AutomatonSource {
    /// A regex, a table of transitions or a JFLAP file.
    Regex(String),
    /// Token rules in flex's notation.
    Rules(String),
}

/// Stepping and pointing ask about the same text again and again, so its machines are kept.
fn subject(source: AutomatonSource) -> Rc<Subject> {
    thread_local! {
        static LAST: RefCell<Option<(AutomatonSource, Rc<Subject>)>> = const { RefCell::new(None) };
    }
    let kept = LAST.take().filter(|(last, _)| *last == source);
    let subject = kept.map(|(_, subject)| subject).unwrap_or_else(|| match &source {
        AutomatonSource::Regex(text) => Subject::regex(text).into(),
        AutomatonSource::Rules(text) => Subject::scanner(text).into(),
    });
    LAST.set(Some((source, Rc::clone(&subject))));
    subject
}

/// Written out by hand, since typed arrays carry the edges across many times faster than JSON would.
#[wasm_bindgen(skip_typescript)]
pub fn automata(regex: JsValue) -> JsValue {
    let mut edges = Vec::new();
    let result = answer::<Automata, Automata>(|| {
        let mut result = lexical::automata(&from_js::<String>(regex, "regex")?);
        let machines = [("nfa", &mut result.nfa), ("dfa", &mut result.dfa), ("minimal", &mut result.minimal)];
        edges.extend(machines.map(|(stage, machine)| (stage, std::mem::take(&mut machine.edges))));
        Ok(result)
    });
    let field =
        |object: &JsValue, name: &str| Reflect::get(object, &name.into()).expect("a result is an object");
    for (stage, edges) in edges {
        let columns = field(&field(&result, stage), "edges");
        for (name, column) in
            [("from", edges.from), ("to", edges.to), ("first", edges.first), ("last", edges.last)]
        {
            Reflect::set(&columns, &name.into(), &Int32Array::from(&column[..]))
                .expect("a result is an object");
        }
    }
    result
}

declare!("", automata, [" Thompson's NFA for a regex, its subset DFA and its minimal DFA."], (regex: String) -> Automata);

export! {
    /// Whether two regexes match the same strings, and if not, a shortest string that only one matches.
    fn compare(left: String, right: String) -> Comparison {
        lexical::compare(&left, &right)
    }

    /// The tokens that rules in flex's notation cut `input` into.
    fn scan(rules: String, input: String) -> Scan {
        lexical::scan(&rules, &input)
    }

    /// A standalone scanner for rules in flex's notation.
    fn generateScanner(rules: String, language: Language) -> Exported {
        subject(AutomatonSource::Rules(rules)).generate(language)
    }

    /// The figures and tables of the three machines, at one step of an algorithm.
    fn automataView(source: AutomatonSource, query: Partial<Query>) -> AutomataView {
        subject(source).view(&query.0)
    }

    /// One machine or its table as a file, at one step of an algorithm.
    fn automataExport(source: AutomatonSource, stage: Stage, format: FigureFormat, query: Partial<Query>) -> Exported {
        subject(source).export(&query.0, stage, format)
    }

    /// A verdict on each line, and the shortest accepted strings.
    fn automataTrial(source: AutomatonSource, lines: String) -> Trial {
        subject(source).trial(&lines)
    }

    /// A sentence on what tells two named states apart.
    fn distinguishStates(source: AutomatonSource, left: String, right: String) -> String {
        subject(source).distinguish(&left, &right)
    }

    /// The size of each machine, and its work per character of `input`.
    fn automataCosts(source: AutomatonSource, input: String) -> Vec<Cost> {
        subject(source).costs(&input)
    }

    /// The sizes of the machines for `(a|b)*a(a|b){n}`.
    fn automataGrowth() -> Vec<Growth> {
        lexical::growth()
    }

    /// Mere's token rules, in flex's notation.
    fn mereTokenRules() -> String {
        lexical::TOKEN_RULES.into()
    }
}

export! {
    impl Document {
        /// The rule that made the token at `offset`.
        fn tokenRule(&self, offset: u32) -> Option<TokenRule> {
            lexical::token_rule(self, offset)
        }
    }
}
