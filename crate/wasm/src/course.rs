//! Exports for exercises and grading.
