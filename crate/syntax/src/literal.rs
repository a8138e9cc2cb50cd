//! The values of literal tokens.

use std::ops::Range;

/// Ints have 63 bits.
const INT_MAX: i64 = (1 << 62) - 1;

/// `None` if the number is too large. A hexadecimal literal may set the sign bit.
pub fn int(text: &str) -> Option<i64> {
    match text.get(..2) {
        Some("0x" | "0X") => i64::from_str_radix(&text[2..], 16).ok().map(|bits| bits << 1 >> 1),
        _ => text.parse().ok().filter(|&value| value <= INT_MAX),
    }
}

/// The text that a string, a character or a piece of an interpolated string stands for.
pub fn string(token: &str) -> String {
    unescape(token, |_| {})
}

/// Decodes what stands between the token's first and last character, and hands each unknown escape's
/// place in the token to `unknown`.
pub(crate) fn unescape(token: &str, mut unknown: impl FnMut(Range<usize>)) -> String {
    let mut characters = token.chars();
    let is_char = characters.next() == Some('\'');
    let end = token.len() - characters.next_back().map_or(0, char::len_utf8);
    let mut rest = characters.as_str();
    let mut value = String::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value.push_str(plain);
        let mut after = escaped.chars();
        match after.next() {
            Some('n') => value.push('\n'),
            Some('t') => value.push('\t'),
            Some('r') => value.push('\r'),
            Some('0') => value.push('\0'),
            Some(itself @ ('\\' | '"' | '{')) => value.push(itself),
            Some('\'') if is_char => value.push('\''),
            Some('\n') => after = after.as_str().trim_start_matches([' ', '\t']).chars(),
            Some('\r') if escaped.starts_with("\r\n") => {
                after = escaped[2..].trim_start_matches([' ', '\t']).chars();
            }
            _ => unknown(end - escaped.len() - 1..end - after.as_str().len()),
        }
        rest = after.as_str();
    }
    value + rest
}
