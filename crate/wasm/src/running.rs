//! Exports for the IR and for running programs.
