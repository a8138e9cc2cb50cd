//! Prints the core tree as Mere source.
