//! Exports for the formatter and the desugared tree.
