//! Applications, operators and functions.

use tarn_syntax::NodeKind::*;
use tarn_syntax::{Level, Node, Operator, TokenKind};

use super::{Layout, leading, spelled_length};
use crate::page::{Break, Margin};
use crate::parentheses::operator_at;

const SHORT_NAME: usize = 10;

impl<'t> Layout<'t> {
    /// ```text
    /// draw canvas (corner a)          list_iter rows (fn row ->
    ///   (corner b) colour               print (render row))
    /// ```
    pub(super) fn application(&mut self, node: Node<'t>) {
        if node.child_count() == 1 {
            return self.node(node.child(0));
        }
        if self.next_link(node).is_some() {
            return self.linked_constructors(node);
        }
        if self.is_short_call_on_chain(node) {
            return self.spaced(node.children());
        }
        self.out.begin(self.margin_for(node.last_child()));
        self.all_but_last_argument(node);
        self.last_argument(node.last_child());
        self.out.end();
    }

    /// A short name would be lonely on a line of its own.
    ///
    /// ```text
    /// print ("width " ++ show width
    ///        ++ ", height " ++ show height)
    /// ```
    fn is_short_call_on_chain(&self, node: Node<'t>) -> bool {
        let [function, argument] = [node.child(0), node.last_child()].map(|part| self.bare(part));
        node.child_count() == 2
            && argument.kind() == Parenthesised
            && self.bare(argument.child(0)).kind() == Chain
            && matches!(function.kind(), Variable | Path)
            && spelled_length(function) <= SHORT_NAME
    }

    fn all_but_last_argument(&mut self, node: Node<'t>) {
        let function = self.bare(node.child(0));
        if function.kind() == Application {
            self.all_but_last_argument(function);
            self.argument(function.last_child());
        } else {
            self.node(function);
        }
        for argument in leading(node).skip(1) {
            self.argument(argument);
        }
    }

    #[inline(always)]
    fn argument(&mut self, node: Node<'t>) {
        // `1_000` and `0b1` are a number applied to a name. Parted, they would hide what was meant.
        if self.out.is_suffix_of_number() {
            return self.node(node);
        }
        let fill = self.out.line(Break::FILL.indented());
        self.node(node);
        self.out.end_item(fill);
    }

    #[inline(always)]
    fn last_argument(&mut self, node: Node<'t>) {
        match self.head_end(node) {
            Some(end) => {
                self.out.hug(Break::FILL.indented(), end);
                self.node(node);
            }
            None => self.argument(node),
        }
    }

    /// Stages and conditions get a line each. Arithmetic and text fill their lines.
    ///
    /// ```text
    /// numbers               "width " ++ show width
    /// |> keep is_even       ++ ", height " ++ show height
    /// |> list_sum
    /// ```
    pub(super) fn chain(&mut self, node: Node<'t>) {
        let level = operator_at(node, 1).level();
        let mut operands = Vec::with_capacity(node.child_count() / 2 + 1);
        self.collect_operands(node, level, &mut operands);
        if let [from, to] = operands[..]
            && operator_at(node, 1) == Operator::Range
            && [from, to].iter().all(|end| matches!(end.kind(), Literal | Variable | Field | Parenthesised))
        {
            self.node(from);
            self.out.token();
            return self.node(to);
        }
        if let [left, function] = operands[..]
            && matches!(function.kind(), Fn | Lambda)
        {
            return self.trailing_function(left, function);
        }
        self.out.begin(Margin::Column);
        self.node(operands[0]);
        for pair in operands.windows(2) {
            let fills = level > Level::And && !ends_line_of_text(pair[0]);
            let line_break = self.out.separator(if fills { Break::FILL } else { Break::LINE });
            self.word();
            self.node(pair[1]);
            self.out.end_item(line_break);
        }
        self.out.end();
    }

    /// Dropping the parentheses of `(a + b) + c` makes one chain of two.
    fn collect_operands(&self, chain: Node<'t>, level: Level, operands: &mut Vec<Node<'t>>) {
        for operand in chain.children().step_by(2).map(|operand| self.bare(operand)) {
            if operand.kind() == Chain && operator_at(operand, 1).level() == level {
                self.collect_operands(operand, level, operands);
            } else {
                operands.push(operand);
            }
        }
    }

    /// `list_iter rows @@ fn row ->`, with the body below.
    fn trailing_function(&mut self, left: Node<'t>, function: Node<'t>) {
        self.out.begin(Margin::Line);
        self.node(left);
        self.out.space();
        self.out.token();
        self.hugging(function);
        self.out.end();
    }

    /// `a -> b -> c`, `a * b` or the pattern `p | q`
    pub(super) fn filled_chain(&mut self, node: Node<'t>) {
        let is_pattern = node.kind() == OrPattern;
        // Alternatives line up under the bar of their arm.
        self.out.begin(if is_pattern { Margin::Line } else { Margin::Column });
        self.node(node.child(0));
        for operand in node.children().skip(1) {
            let fill = self.out.line(Break::FILL);
            if is_pattern {
                self.out.punctuation("| ")
            } else {
                self.word()
            }
            self.node(operand);
            self.out.end_item(fill);
        }
        self.out.end();
    }

    /// Curried functions share a head, and the body hangs from the line that the head starts on.
    pub(super) fn function(&mut self, mut node: Node<'t>) {
        self.out.begin(Margin::Line);
        self.out.begin(Margin::Line);
        self.parameters(node);
        while let Some(inner) = self.curried(node) {
            let fill = self.out.line(Break::FILL.indented().indented());
            self.parameters(inner);
            self.out.end_item(fill);
            node = inner;
        }
        self.out.end();
        self.body(node.last_child());
        self.out.end();
    }

    fn curried(&self, function: Node<'t>) -> Option<Node<'t>> {
        Some(self.bare(function.last_child())).filter(|body| matches!(body.kind(), Fn | Lambda))
    }

    pub(super) fn innermost_body(&self, function: Node<'t>) -> Node<'t> {
        let innermost = std::iter::successors(Some(function), |&outer| self.curried(outer)).last();
        innermost.unwrap_or(function).last_child()
    }

    /// `fn x ->`, `fn (a, b) using [c] ->` or `\a b ->`
    fn parameters(&mut self, function: Node<'t>) {
        let parameters = leading(function).filter(|child| child.kind() != Using);
        self.out.token();
        if function.kind() == Fn {
            self.out.space();
        }
        if self.out.peek() == TokenKind::LeftParen {
            self.tuple(parameters)
        } else {
            self.spaced(parameters)
        }
        for using in function.children_of(Using) {
            self.out.space();
            self.word();
            self.tuple(using.children());
        }
        self.out.space();
        self.out.token();
    }

    /// `(+ 1)`
    pub(super) fn section(&mut self, node: Node<'t>) {
        self.out.token();
        self.spaced(node.children());
        self.out.token();
    }

    /// `&mut R e`
    pub(super) fn borrow(&mut self, node: Node<'t>) {
        self.out.token();
        self.spaced(node.children());
    }

    /// `e : int`
    pub(super) fn annotation(&mut self, node: Node<'t>) {
        self.out.begin(Margin::Column);
        self.node(node.child(0));
        self.out.line(Break::LINE);
        self.word();
        self.node(node.child(1));
        self.out.end();
    }

    /// `int`, `Vec[R, int]`, `int list` or `(int, str) result`
    pub(super) fn named_type(&mut self, node: Node<'t>) {
        match (node.kind(), node.child_count()) {
            (AppliedType, 2) => self.spaced(node.children()),
            (AppliedType, _) => {
                self.tuple(leading(node));
                self.out.space();
                self.node(node.last_child());
            }
            _ => {
                self.node(node.child(0));
                if self.out.is_before(node.token_range().end) {
                    self.tuple(node.children().skip(1));
                }
            }
        }
    }
}

/// Text reads best when its lines are the program's lines.
fn ends_line_of_text(operand: Node) -> bool {
    matches!(operand.kind(), Literal | Interpolation) && operand.text().ends_with("\\n\"")
}
