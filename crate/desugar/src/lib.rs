//! Mere's small core tree, and its canonical printer.
