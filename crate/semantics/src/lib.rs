//! Scopes, types and derivations for Mere.
