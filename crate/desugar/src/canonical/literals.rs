//! Literals, each in its one canonical spelling.

use super::Printer;
use crate::Literal;

/// Ints have 63 bits, so this one has no positive twin to put a minus before.
const INT_MIN: i64 = -(1 << 62);

impl Printer<'_> {
    pub(super) fn literal(&mut self, literal: &Literal) {
        match *literal {
            Literal::Unit => self.write("()"),
            Literal::Bool(value) => self.write(if value { "true" } else { "false" }),
            Literal::Int(INT_MIN) => self.hexadecimal(INT_MIN),
            Literal::Int(value) => self.write(&value.to_string()),
            Literal::Float(f64::INFINITY) => self.write("1e999"),
            Literal::Float(value) => self.write(&float_text(value)),
            Literal::Str(ref value) => self.string(value),
        }
    }

    /// The only literal that spells a negative int.
    pub(super) fn hexadecimal(&mut self, value: i64) {
        self.write(&format!("{:#x}", value & i64::MAX));
    }

    pub(super) fn string(&mut self, value: &str) {
        push_string(&mut self.text, value);
    }
}

/// Adds the literal that stands for `value`.
pub fn push_string(text: &mut String, value: &str) {
    text.push('"');
    for character in value.chars() {
        match character {
            '\n' => text.push_str("\\n"),
            '\t' => text.push_str("\\t"),
            '\\' | '"' | '{' => text.extend(['\\', character]),
            _ => text.push(character),
        }
    }
    text.push('"');
}

/// A finite float as Mere writes it: the first of C's `%.12g` to `%.17g` that reads back as the same
/// number, with `.0` added if that looks like an int.
pub fn float_text(value: f64) -> String {
    let (precision, scientific) = (12..=17)
        .map(|precision| (precision, format!("{value:.*e}", precision as usize - 1)))
        .find(|(_, text)| text.parse() == Ok(value))
        .expect("17 digits tell any two floats apart");
    let (mantissa, exponent) = scientific.split_once('e').expect("scientific notation");
    let exponent: i32 = exponent.parse().expect("an exponent");
    if !(-4..precision).contains(&exponent) {
        return format!("{}e{exponent:+03}", mantissa.trim_end_matches('0').trim_end_matches('.'));
    }
    let fixed = format!("{value:.*}", (precision - 1 - exponent).max(1) as usize);
    let trimmed = fixed.trim_end_matches('0');
    if trimmed.ends_with('.') { format!("{trimmed}0") } else { trimmed.to_owned() }
}
