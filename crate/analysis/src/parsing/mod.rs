//! Views of tokens and of the syntax tree.
