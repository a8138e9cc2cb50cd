//! Views of the IR and of a running program.
