//! Exports for the editor: hover, completion and definitions.
