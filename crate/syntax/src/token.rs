//! Tokens, from the scanner that `build.rs` generates out of `mere.l`.

use std::ops::Range;

use tarn_automata::Scanner;

use self::TokenKind::*;

include!(concat!(env!("OUT_DIR"), "/scanner.rs"));

/// Mere's token rules, in flex's notation.
pub const TOKEN_RULES: &str = include_str!("../mere.l");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub from: u32,
    pub to: u32,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.from as usize..self.to as usize
    }
}

/// Tokens that tile a text, so each ends where the next starts.
#[derive(Clone, Debug)]
pub struct Tokens {
    kinds: Vec<TokenKind>,
    /// One longer than `kinds`: the last is the end of the text.
    starts: Vec<u32>,
}

pub fn tokenize(source: &str) -> Tokens {
    let mut tokens = Tokens::with_capacity(source.len() / 3);
    Scanner::new(&TOKEN_TABLE, source).scan_all(|lexeme| {
        tokens.push(lexeme.rule.map_or(Unknown, |rule| RULE_KINDS[rule as usize]), lexeme.span.end as u32);
    });
    tokens
}

impl Tokens {
    fn with_capacity(capacity: usize) -> Self {
        let mut starts = Vec::with_capacity(capacity + 1);
        starts.push(0);
        Tokens { kinds: Vec::with_capacity(capacity), starts }
    }

    fn push(&mut self, kind: TokenKind, end: u32) {
        self.kinds.push(kind);
        self.starts.push(end);
    }

    pub fn len(&self) -> u32 {
        self.kinds.len() as u32
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    pub fn kinds(&self) -> &[TokenKind] {
        &self.kinds
    }

    pub fn get(&self, index: u32) -> Token {
        Token { kind: self.kinds[index as usize], from: self.start_of(index), to: self.start_of(index + 1) }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Token> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The index of the token that holds the byte at `offset`, or `len()` past the end.
    pub fn index_at(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32 - 1
    }

    /// `index` may be `len()`, which gives the end of the text.
    pub fn start_of(&self, index: u32) -> u32 {
        self.starts[index as usize]
    }

    /// Cuts the tokens at `indices`, which ascend, into their halves.
    pub(crate) fn split(self, indices: &[u32]) -> Tokens {
        if indices.is_empty() {
            return self;
        }
        let mut split = Tokens::with_capacity(self.kinds.len() + indices.len());
        let mut indices = indices.iter().peekable();
        for (index, token) in (0..).zip(self.iter()) {
            match indices.next_if_eq(&&index).and(token.kind.halves()) {
                Some((first, second)) => {
                    split.push(first, token.from + 1);
                    split.push(second, token.to);
                }
                None => split.push(token.kind, token.to),
            }
        }
        split
    }
}

impl TokenKind {
    pub const COUNT: usize = NAMES.len();

    /// The name that `mere.l` returns.
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// The one way to write a keyword or a sign. Empty for other tokens.
    pub fn spelling(self) -> &'static str {
        SPELLINGS[self as usize]
    }

    /// What the grammar never sees.
    pub fn is_trivia(self) -> bool {
        matches!(self, Whitespace | Comment | ForeignComment)
    }

    pub fn is_keyword(self) -> bool {
        self.spelling().starts_with(char::is_alphabetic)
    }

    pub fn is_name(self) -> bool {
        matches!(self, Name | UpperName)
    }

    /// Whether the token is an error wherever it stands.
    pub fn is_stray(self) -> bool {
        matches!(
            self,
            UnclosedString
                | UnclosedStringEnd
                | QuoteInHole
                | CurlyString
                | BadChar
                | ForeignComment
                | Unknown
        )
    }

    pub fn is_closer(self) -> bool {
        matches!(self, RightParen | RightBracket | RightBrace)
    }

    /// What it adds to the number of open brackets.
    pub(crate) fn nesting(self) -> i32 {
        i32::from(matches!(self, LeftParen | LeftBracket | LeftBrace)) - i32::from(self.is_closer())
    }

    /// The two tokens that this one is when its first character is a tuple bracket.
    pub(crate) fn halves(self) -> Option<(TokenKind, TokenKind)> {
        match self {
            LessLess => Some((Less, Less)),
            LeftArrow => Some((Less, Minus)),
            GreaterGreater => Some((Greater, Greater)),
            GreaterEqual => Some((Greater, Equals)),
            _ => None,
        }
    }

    pub(crate) fn starts_declaration(self) -> bool {
        matches!(
            self,
            Let | Type | Drop | View | Signature | Extern | Module | Open | Import | Trait | Impl | Derive
        )
    }

    /// The forms that extend as far right as they can.
    pub(crate) fn starts_open_form(self) -> bool {
        matches!(self, Let | If | Match | Fn | Backslash | With | For | While | Region)
    }

    pub(crate) fn starts_argument(self) -> bool {
        matches!(self, Name | UpperName | Int | Float | String | Char | True | False | StringStart)
            || matches!(self, LeftParen | LeftBracket | LeftBrace)
            || matches!(self, UnclosedString | CurlyString | BadChar | Unknown)
    }

    pub(crate) fn ends_argument(self) -> bool {
        matches!(self, Name | UpperName | Int | Float | String | Char | True | False | StringEnd)
            || self.is_closer()
    }

    pub(crate) fn starts_operand(self) -> bool {
        self.starts_argument() || matches!(self, Minus | Ampersand | Dyn)
    }

    pub(crate) fn starts_pattern(self) -> bool {
        matches!(
            self,
            Underscore | Name | UpperName | Int | String | Char | True | False | LeftParen | LeftBracket
        )
    }

    pub(crate) fn ends_hole(self) -> bool {
        matches!(self, StringMiddle | StringEnd | UnclosedStringEnd | QuoteInHole)
    }
}
