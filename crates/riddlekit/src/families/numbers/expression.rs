//! Expression trees over a hand's numbers.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::operation::{Binary, Binding, Unary, Undefined};
use super::rules::Op;
use super::{Extra, Notation, Rules};
use crate::Number;

/// A leaf or an operation of a tree, packed so that millions of solutions stay small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u16);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeKind {
    /// The index of a number.
    Leaf(usize),
    Binary(Binary),
    Unary(Unary),
    /// It writes a numeral and a dealt number side by side.
    Join,
    /// It puts a decimal point before a dealt number.
    Point,
}

/// What the lowest codes stand for. The leaves follow.
const OPERATIONS: [NodeKind; 10] = [
    NodeKind::Binary(Binary::Arithmetic(Op::Add)),
    NodeKind::Binary(Binary::Arithmetic(Op::Sub)),
    NodeKind::Binary(Binary::Arithmetic(Op::Mul)),
    NodeKind::Binary(Binary::Arithmetic(Op::Div)),
    NodeKind::Binary(Binary::Power),
    NodeKind::Join,
    NodeKind::Unary(Unary::Root),
    NodeKind::Unary(Unary::Factorial),
    NodeKind::Unary(Unary::Negate),
    NodeKind::Point,
];

impl Node {
    const POWER: Self = Self(4);
    pub const JOIN: Self = Self(5);
    const FIRST_UNARY: u16 = 6;
    pub const POINT: Self = Self(9);

    pub fn leaf(index: usize) -> Self {
        Self((index + OPERATIONS.len()) as u16)
    }

    pub fn step(op: Op) -> Self {
        Self(op as u16)
    }

    pub fn binary(op: Binary) -> Self {
        match op {
            Binary::Arithmetic(op) => Self::step(op),
            Binary::Power => Self::POWER,
        }
    }

    pub fn unary(op: Unary) -> Self {
        Self(Self::FIRST_UNARY + op as u16)
    }

    pub fn kind(self) -> NodeKind {
        match usize::from(self.0).checked_sub(OPERATIONS.len()) {
            Some(index) => NodeKind::Leaf(index),
            None => OPERATIONS[usize::from(self.0)],
        }
    }

    fn operands(self) -> usize {
        usize::from(self <= Self::POINT) + usize::from(self <= Self::JOIN)
    }
}

/// A tree in postfix order: the operands, and then their operation.
pub(super) type Tree = SmallVec<[Node; 16]>;

pub(super) fn joined(left: &[Node], op: Op, right: &[Node]) -> Tree {
    combined(left, Binary::Arithmetic(op), right)
}

pub(super) fn combined(left: &[Node], op: Binary, right: &[Node]) -> Tree {
    let mut tree = Tree::from_slice(left);
    tree.extend_from_slice(right);
    tree.push(Node::binary(op));
    tree
}

pub(super) fn applied(op: Unary, mut operand: Tree) -> Tree {
    operand.push(Node::unary(op));
    operand
}

/// The root of a tree.
pub(super) enum Root<'a> {
    Leaf(usize),
    /// The whole tree is dealt numbers that are joined, or have a point.
    Numeral,
    Binary(&'a [Node], Binary, &'a [Node]),
    Unary(Unary, &'a [Node]),
}

pub(super) fn root(tree: &[Node]) -> Root<'_> {
    let end = tree.len() - 1;
    let op = match tree[end].kind() {
        NodeKind::Leaf(index) => return Root::Leaf(index),
        NodeKind::Join | NodeKind::Point => return Root::Numeral,
        NodeKind::Unary(op) => return Root::Unary(op, &tree[..end]),
        NodeKind::Binary(op) => op,
    };
    let (mut start, mut owed) = (end, 1);
    while owed > 0 {
        start -= 1;
        owed = owed + tree[start].operands() - 1;
    }
    Root::Binary(&tree[..start], op, &tree[start..end])
}

/// The operation at the root of a tree, if it is one of + − × ÷.
pub(super) fn last_op(tree: &[Node]) -> Option<Op> {
    Op::ALL.get(usize::from(tree.last()?.0)).copied()
}

pub(super) fn binding(tree: &[Node]) -> Binding {
    match tree[tree.len() - 1].kind() {
        NodeKind::Leaf(_) => Binding::Dealt,
        NodeKind::Join | NodeKind::Point => Binding::Numeral,
        NodeKind::Unary(op) => op.binding(),
        NodeKind::Binary(op) => op.binding(),
    }
}

/// The index of each number in a tree, from the left.
pub(super) fn leaves(tree: &[Node]) -> impl Iterator<Item = usize> {
    tree.iter().filter_map(|node| usize::from(node.0).checked_sub(OPERATIONS.len()))
}

/// How many operations a tree has. A numeral such as `4.4` counts as one.
pub(super) fn step_count(tree: &[Node]) -> usize {
    match root(tree) {
        Root::Leaf(_) => 0,
        Root::Numeral => 1,
        Root::Unary(_, operand) => 1 + step_count(operand),
        Root::Binary(left, _, right) => 1 + step_count(left) + step_count(right),
    }
}

/// The digits of a numeral, with its point.
pub(super) fn spelling(numeral: &[Node], numbers: &[Number]) -> String {
    let mut text = String::new();
    for (place, node) in numeral.iter().enumerate() {
        if let NodeKind::Leaf(index) = node.kind() {
            text.extend((numeral.get(place + 1) == Some(&Node::POINT)).then_some('.'));
            numbers[index].write_fraction(&mut text);
        }
    }
    text
}

/// Works out a tree of + − × ÷ alone, from the leaves up.
pub(super) fn fold<T>(
    tree: &[Node],
    leaf: &mut impl FnMut(usize) -> T,
    step: &mut impl FnMut(T, Op, T) -> T,
) -> T {
    match root(tree) {
        Root::Leaf(index) => leaf(index),
        Root::Binary(left, Binary::Arithmetic(op), right) => {
            let (left, right) = (fold(left, leaf, step), fold(right, leaf, step));
            step(left, op, right)
        }
        _ => unreachable!("only the search of digit puzzles makes other trees"),
    }
}

/// A step of any kind, worked out.
pub(super) struct Worked<'a> {
    /// The part of the expression that it ends.
    pub tree: &'a [Node],
    pub operands: &'a [Number],
    pub result: &'a Number,
}

/// A step of + − × ÷, worked out.
pub(super) struct Step {
    pub left: Number,
    pub op: Op,
    pub right: Number,
    pub result: Number,
}

impl fmt::Display for Step {
    /// The step without its result, in the signs that people read.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |number: &Number| match number.is_integer() && number.sign().is_ge() {
            true => number.to_string(),
            false => format!("({number})"),
        };
        write!(f, "{}{}{}", operand(&self.left), self.op.spaced(), operand(&self.right))
    }
}

/// A way to combine dealt numbers. It displays in infix, and its brackets always give its tree.
#[derive(Clone)]
pub struct Expression {
    pub(super) tree: Tree,
    pub(super) numbers: Arc<[Number]>,
}

impl Expression {
    /// What it comes to.
    pub fn value(&self) -> Number {
        self.walk(&mut |_| {})
    }

    /// Whether it is one dealt number, with no step.
    pub fn is_dealt(&self) -> bool {
        self.tree.len() == 1
    }

    /// The expression in a notation.
    pub fn to_text(&self, notation: Notation) -> String {
        let mut text = String::with_capacity(4 * self.tree.len());
        notation.write(self, &mut text);
        text
    }

    /// Shows each step in the order of working, and gives the value.
    pub(super) fn walk(&self, show: &mut impl FnMut(Worked)) -> Number {
        self.walk_part(&self.tree, show)
    }

    fn walk_part<Show: FnMut(Worked)>(&self, tree: &[Node], show: &mut Show) -> Number {
        let shown = |show: &mut Show, operands: &[Number], result: Result<Number, Undefined>| {
            let result = result.expect("every step of a solution has a result");
            show(Worked { tree, operands, result: &result });
            result
        };
        match root(tree) {
            Root::Leaf(index) => self.numbers[index].clone(),
            Root::Numeral => spelling(tree, &self.numbers).parse().expect("a numeral is a number"),
            Root::Unary(op, operand) => {
                let operands = [self.walk_part(operand, show)];
                shown(show, &operands, op.apply(&operands[0], usize::MAX))
            }
            Root::Binary(left, op, right) => {
                let operands = [self.walk_part(left, show), self.walk_part(right, show)];
                shown(show, &operands, op.apply(&operands[0], &operands[1], usize::MAX))
            }
        }
    }

    /// As [`Self::walk`], for the steps of + − × ÷ alone.
    pub(super) fn work_out(&self, show: &mut impl FnMut(&Step)) -> Number {
        self.walk(&mut |Worked { tree, operands, result }| {
            if let (Some(op), [left, right]) = (last_op(tree), operands) {
                show(&Step {
                    left: left.clone(),
                    op,
                    right: right.clone(),
                    result: result.clone(),
                });
            }
        })
    }

    /// A part of it, as an expression of its own.
    pub(super) fn part(&self, tree: &[Node]) -> Self {
        Self { tree: tree.into(), numbers: self.numbers.clone() }
    }

    /// How many numbers it uses.
    pub(super) fn len(&self) -> usize {
        leaves(&self.tree).count()
    }

    pub(super) fn multiplies(&self) -> bool {
        self.tree.contains(&Node::step(Op::Mul)) || self.tree.contains(&Node::step(Op::Div))
    }

    /// How often it uses an operation beyond + − × ÷.
    pub(super) fn uses(&self, extra: Extra) -> usize {
        let wanted = match extra {
            Extra::Join => Node::JOIN,
            Extra::Point => Node::POINT,
            Extra::Power => Node::POWER,
            Extra::Root => Node::unary(Unary::Root),
            Extra::Factorial => Node::unary(Unary::Factorial),
            Extra::Negate => Node::unary(Unary::Negate),
        };
        self.tree.iter().filter(|&&node| node == wanted).count()
    }

    pub(super) fn has_fraction(&self) -> bool {
        self.has_step(|result| !result.is_integer())
    }

    /// Whether each step gives what the rules allow in a search.
    pub(super) fn keeps_steps(&self, rules: Rules) -> bool {
        let is_bounded =
            |result: &Number| rules.search_bound().is_none_or(|bound| bound.admits(result));
        !self.has_step(|result| !rules.steps.allows(result) || !is_bounded(result))
    }

    pub(super) fn has_step(&self, wanted: impl Fn(&Number) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |step| found |= wanted(step.result));
        found
    }

    /// The same expression without brackets that change nothing, as in `a + (b - c)`, unless
    /// reading it from the left would pass through a forbidden value or a new fraction.
    pub(super) fn tidied(self, rules: Rules) -> Self {
        let tidy = self.part(&leaning(&self.tree));
        let is_worse = || tidy.has_fraction() && !self.has_fraction() || !tidy.keeps_steps(rules);
        if tidy.tree == self.tree || is_worse() { self } else { tidy }
    }
}

/// The tree that one reads when brackets that change nothing are left out.
pub(super) fn leaning(tree: &[Node]) -> Tree {
    match root(tree) {
        Root::Leaf(_) | Root::Numeral => Tree::from_slice(tree),
        Root::Unary(op, operand) => applied(op, leaning(operand)),
        Root::Binary(left, op, right) => chained(&leaning(left), op, &leaning(right)),
    }
}

fn chained(left: &[Node], op: Binary, right: &[Node]) -> Tree {
    match root(right) {
        Root::Binary(first, inner, rest) if op.commutes() && inner.binding() == op.binding() => {
            combined(&chained(left, op, first), inner, rest)
        }
        _ => combined(left, op, right),
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Notation::Infix))
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        let same = |(ours, theirs): (&Node, &Node)| match (ours.kind(), theirs.kind()) {
            (NodeKind::Leaf(a), NodeKind::Leaf(b)) => self.numbers[a] == other.numbers[b],
            _ => ours == theirs,
        };
        self.tree.len() == other.tree.len() && self.tree.iter().zip(&other.tree).all(same)
    }
}

impl Eq for Expression {}
