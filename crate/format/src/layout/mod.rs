//! The style itself: for each kind of node, where its lines may break and how they indent.

mod blocks;
mod brackets;
mod declarations;
mod expressions;

use tarn_syntax::NodeKind::*;
use tarn_syntax::{Node, Tree};

use crate::page::{Break, Margin};
use crate::parentheses;
use crate::stream::Stream;

pub fn lay_out(tree: &Tree, width: u32) -> String {
    let is_dropped = parentheses::judge(tree, |_, _| {});
    let mut layout = Layout { out: Stream::new(tree, is_dropped, width) };
    layout.program(tree.root());
    layout.out.finish()
}

struct Layout<'t> {
    out: Stream<'t>,
}

impl<'t> Layout<'t> {
    /// Any expression, pattern or type, or a part of one.
    #[inline]
    fn node(&mut self, node: Node<'t>) {
        // Half of all nodes are one token, and need no look at their kind.
        if node.token_range().len() == 1 { self.out.token() } else { self.compound(self.bare(node)) }
    }

    fn compound(&mut self, node: Node<'t>) {
        match node.kind() {
            Interpolation => self.out.verbatim(node.token_range().end),
            Parenthesised | ParenthesisedPattern | ParenthesisedType | Alloc => self.enclosed(node),
            Negation | Field | Spread | RestPattern => self.tight(node),
            Application | Constructor | ConstructorPattern => self.application(node),
            Chain => self.chain(node),
            ArrowType | OrPattern => self.filled_chain(node),
            TupleType if !brackets::is_angle_tuple(node) => self.filled_chain(node),
            Tuple if node.child_count() == 1 && !brackets::is_angle_tuple(node) => self.tuple_of_one(node),
            Tuple | TuplePattern | TupleType | ListPattern => self.tuple(node.children()),
            List => self.list(node),
            Comprehension => self.comprehension(node),
            Record | RecordPattern => self.record(node),
            Update => self.update(node),
            Block => self.block(node),
            Region => self.region(node),
            Section => self.section(node),
            Borrow | BorrowType => self.borrow(node),
            Annotation => self.annotation(node),
            NamedType | AppliedType => self.named_type(node),
            Parameter | TypedName => self.typed_name(node),
            Definition | FieldPattern | Generator => self.definition(node),
            Fn | Lambda => self.function(node),
            LetIn => self.let_in(node),
            With => self.with(node),
            If => self.conditional(node),
            Match => self.match_expression(node),
            For | While => self.loop_expression(node),
            _ if node.child_count() == 0 => self.out.leaf(node),
            _ => self.spaced(node.children()),
        }
    }

    /// `node` without the parentheses that are being dropped.
    fn bare(&self, mut node: Node<'t>) -> Node<'t> {
        while matches!(node.kind(), Parenthesised | ParenthesisedPattern | ParenthesisedType)
            && self.out.is_dropped(node.token_range().start)
        {
            node = node.child(0);
        }
        node
    }

    /// The next token and a space.
    fn word(&mut self) {
        self.out.token();
        self.out.space();
    }

    /// The keywords up to `child`, each with a space.
    fn words_before(&mut self, child: Node) {
        while self.out.is_before(child.token_range().start) {
            self.word();
        }
    }

    /// Children and the tokens before them, with spaces between.
    fn spaced(&mut self, children: impl Iterator<Item = Node<'t>>) {
        for (index, child) in children.enumerate() {
            if index > 0 {
                self.out.space();
            }
            self.words_before(child);
            self.node(child);
        }
    }

    /// `-e`, `p.x` or `...rest`: children and the tokens before them, with nothing between.
    fn tight(&mut self, node: Node<'t>) {
        for child in node.children() {
            while self.out.is_before(child.token_range().start) {
                self.out.token();
            }
            self.node(child);
        }
    }

    /// `(e)` or `R.alloc(e)`
    fn enclosed(&mut self, node: Node<'t>) {
        self.tight(node);
        self.out.token();
    }

    /// `x` or `x: int`
    fn typed_name(&mut self, node: Node<'t>) {
        self.node(node.child(0));
        if let Some(annotation) = node.children().nth(1) {
            self.word();
            self.node(annotation);
        }
    }

    /// `node` after a space, or indented on the next line if it does not fit on this one.
    fn hanging(&mut self, node: Node<'t>) {
        self.out.line(Break::LINE.indented());
        self.node(node);
    }

    /// As `hanging`, but a function or a bracket starts on this line however long it is.
    fn hugging(&mut self, node: Node<'t>) {
        match self.head_end(node) {
            Some(end) => {
                self.out.hug(Break::FILL.indented(), end);
                self.node(node);
            }
            None => self.hanging(node),
        }
    }

    /// For a form that can leave its first line open, as `f (fn x ->` and `[` do, the index of the
    /// token after that line.
    fn head_end(&self, mut node: Node<'t>) -> Option<u32> {
        loop {
            node = self.bare(node);
            match node.kind() {
                Parenthesised | Application => node = node.last_child(),
                Constructor if node.child_count() == 2 => node = node.last_child(),
                Fn | Lambda => return Some(self.innermost_body(node).token_range().start),
                Region => return Some(node.last_child().token_range().start),
                List | Block | Comprehension if node.child_count() > 0 => {
                    return Some(node.child(0).token_range().start);
                }
                Record | Update if node.child_count() > 1 => return Some(node.child(1).token_range().start),
                _ => return None,
            }
        }
    }

    /// A form whose first line is left open indents from that line. Any other lines up with itself.
    fn margin_for(&self, last_part: Node<'t>) -> Margin {
        if self.head_end(last_part).is_some() { Margin::Line } else { Margin::Column }
    }
}

/// The children but the last.
fn leading(node: Node) -> impl ExactSizeIterator<Item = Node> + Clone {
    node.children().take(node.child_count() - 1)
}

/// In bytes, without the spaces and comments in it.
fn spelled_length(node: Node) -> usize {
    node.tokens().map(|token| token.range().len()).sum()
}
