//! Shows how a regex was read.

use std::fmt;

use super::{Kind, Regex};

/// The textbook's notation, with every class spelled out and parentheses wherever precedence decided:
/// `ab|cd*` is `(ab)|(c(d*))`.
impl fmt::Display for Regex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            Kind::Epsilon => f.write_str("ε"),
            Kind::Symbol(set) => set.fmt(f),
            Kind::Group(inner) => inner.fmt(f),
            Kind::Concatenation(parts) => parts.iter().try_for_each(|part| operand(part, f)),
            Kind::Union(parts) => {
                operand(&parts[0], f)?;
                parts[1..].iter().try_for_each(|part| f.write_str("|").and_then(|()| operand(part, f)))
            }
            Kind::Repeat { inner, min, max } => {
                operand(inner, f)?;
                match (min, max) {
                    (0, None) => f.write_str("*"),
                    (1, None) => f.write_str("+"),
                    (0, Some(1)) => f.write_str("?"),
                    (_, None) => write!(f, "{{{min},}}"),
                    (_, Some(max)) if min == max => write!(f, "{{{min}}}"),
                    (_, Some(max)) => write!(f, "{{{min},{max}}}"),
                }
            }
        }
    }
}

fn operand(regex: &Regex, f: &mut fmt::Formatter) -> fmt::Result {
    match &regex.kind {
        Kind::Group(inner) => operand(inner, f),
        Kind::Epsilon | Kind::Symbol(_) => write!(f, "{regex}"),
        _ => write!(f, "({regex})"),
    }
}
