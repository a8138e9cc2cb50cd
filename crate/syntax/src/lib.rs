//! Mere's tokens, parser and lossless syntax tree.
