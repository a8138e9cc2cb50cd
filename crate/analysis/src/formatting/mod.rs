//! Both formatting styles, and the checks on their results.
