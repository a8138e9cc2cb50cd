//! The source formatter.
