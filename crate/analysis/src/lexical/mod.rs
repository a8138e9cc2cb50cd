//! Views of regexes, automata and scanners.
