//! Regular expressions to NFAs, DFAs, tables and scanners.
