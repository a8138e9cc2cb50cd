//! Views of scopes, derivations and subtyping.
