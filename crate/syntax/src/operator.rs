//! The one precedence table. The parser and both printers read it.

use crate::TokenKind;

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `let`, `if`, `fn`, `match` and the other forms that extend as far right as they can.
    Open,
    Pipe,
    Composition,
    Or,
    And,
    Comparison,
    Cons,
    Sum,
    Product,
    Negation,
    Application,
    Atom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    Left,
    Right,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Pipe,
    BackPipe,
    AtAt,
    ComposeForward,
    ComposeBackward,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Cons,
    Range,
    Add,
    Subtract,
    Concat,
    Multiply,
    Divide,
    Remainder,
}

const TABLE: [(Operator, TokenKind, Level, Associativity); 21] = {
    use Associativity::{Left, None, Right};
    [
        (Operator::Pipe, TokenKind::Pipe, Level::Pipe, Left),
        (Operator::BackPipe, TokenKind::BackPipe, Level::Pipe, Right),
        (Operator::AtAt, TokenKind::AtAt, Level::Pipe, Right),
        (Operator::ComposeForward, TokenKind::GreaterGreater, Level::Composition, Right),
        (Operator::ComposeBackward, TokenKind::LessLess, Level::Composition, Right),
        (Operator::Or, TokenKind::OrOr, Level::Or, Left),
        (Operator::And, TokenKind::AndAnd, Level::And, Left),
        (Operator::Equal, TokenKind::EqualEqual, Level::Comparison, None),
        (Operator::NotEqual, TokenKind::NotEqual, Level::Comparison, None),
        (Operator::Less, TokenKind::Less, Level::Comparison, None),
        (Operator::LessEqual, TokenKind::LessEqual, Level::Comparison, None),
        (Operator::Greater, TokenKind::Greater, Level::Comparison, None),
        (Operator::GreaterEqual, TokenKind::GreaterEqual, Level::Comparison, None),
        (Operator::Cons, TokenKind::ColonColon, Level::Cons, Right),
        (Operator::Range, TokenKind::DotDot, Level::Cons, None),
        (Operator::Add, TokenKind::Plus, Level::Sum, Left),
        (Operator::Subtract, TokenKind::Minus, Level::Sum, Left),
        (Operator::Concat, TokenKind::PlusPlus, Level::Sum, Left),
        (Operator::Multiply, TokenKind::Star, Level::Product, Left),
        (Operator::Divide, TokenKind::Slash, Level::Product, Left),
        (Operator::Remainder, TokenKind::Percent, Level::Product, Left),
    ]
};

/// The table turned round, since the parser asks after every operand.
const BY_TOKEN: [Option<Operator>; TokenKind::COUNT] = {
    let mut by_token = [None; TokenKind::COUNT];
    let mut row = 0;
    while row < TABLE.len() {
        assert!(TABLE[row].0 as usize == row, "the rows follow the order of `Operator`");
        by_token[TABLE[row].1 as usize] = Some(TABLE[row].0);
        row += 1;
    }
    by_token
};

impl Operator {
    pub fn of(token: TokenKind) -> Option<Operator> {
        BY_TOKEN[token as usize]
    }

    pub fn spelling(self) -> &'static str {
        TABLE[self as usize].1.spelling()
    }

    pub fn level(self) -> Level {
        TABLE[self as usize].2
    }

    pub fn associativity(self) -> Associativity {
        TABLE[self as usize].3
    }

    /// Whether `(op e)` is a section. `(- e)` is a negative number instead.
    pub fn has_section(self) -> bool {
        matches!(self.level(), Level::Comparison | Level::Sum | Level::Product) && self != Operator::Subtract
    }
}

impl Level {
    /// The next level up.
    pub fn tighter(self) -> Level {
        match self {
            Level::Open => Level::Pipe,
            Level::Pipe => Level::Composition,
            Level::Composition => Level::Or,
            Level::Or => Level::And,
            Level::And => Level::Comparison,
            Level::Comparison => Level::Cons,
            Level::Cons => Level::Sum,
            Level::Sum => Level::Product,
            Level::Product => Level::Negation,
            Level::Negation => Level::Application,
            Level::Application | Level::Atom => Level::Atom,
        }
    }
}
