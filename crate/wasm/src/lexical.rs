//! Exports for regexes, automata and scanners.
