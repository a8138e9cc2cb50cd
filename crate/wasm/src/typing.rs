//! Exports for scopes, derivations and subtyping.
