//! Exercises and grading.
