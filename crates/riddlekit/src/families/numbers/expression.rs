//! Expression trees over a hand's numbers.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::rules::Op;
use super::{Notation, Steps};
use crate::Number;

/// A leaf or an operation of a tree, packed so that millions of solutions stay small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u16);

pub(super) enum NodeKind {
    /// The index of a number.
    Leaf(usize),
    Step(Op),
}

impl Node {
    pub fn leaf(index: usize) -> Self {
        Self((index + Op::ALL.len()) as u16)
    }

    pub fn step(op: Op) -> Self {
        Self(op as u16)
    }

    pub fn kind(self) -> NodeKind {
        match usize::from(self.0).checked_sub(Op::ALL.len()) {
            Some(index) => NodeKind::Leaf(index),
            None => NodeKind::Step(Op::ALL[usize::from(self.0)]),
        }
    }
}

/// A tree in postfix order: both operands, and then their operation.
pub(super) type Tree = SmallVec<[Node; 16]>;

pub(super) fn joined(left: &[Node], op: Op, right: &[Node]) -> Tree {
    let mut tree = Tree::from_slice(left);
    tree.extend_from_slice(right);
    tree.push(Node::step(op));
    tree
}

/// The root of a tree.
pub(super) enum Root<'a> {
    Leaf(usize),
    Step(&'a [Node], Op, &'a [Node]),
}

pub(super) fn root(tree: &[Node]) -> Root<'_> {
    let end = tree.len() - 1;
    let op = match tree[end].kind() {
        NodeKind::Leaf(index) => return Root::Leaf(index),
        NodeKind::Step(op) => op,
    };
    let (mut start, mut owed) = (end, 1);
    while owed > 0 {
        start -= 1;
        owed += if matches!(tree[start].kind(), NodeKind::Leaf(_)) { -1 } else { 1 };
    }
    Root::Step(&tree[..start], op, &tree[start..end])
}

/// The operation at the root of a tree.
pub(super) fn last_op(tree: &[Node]) -> Option<Op> {
    match tree.last()?.kind() {
        NodeKind::Leaf(_) => None,
        NodeKind::Step(op) => Some(op),
    }
}

/// Works a tree out from the leaves up.
pub(super) fn fold<T>(
    tree: &[Node],
    leaf: &mut impl FnMut(usize) -> T,
    step: &mut impl FnMut(T, Op, T) -> T,
) -> T {
    match root(tree) {
        Root::Leaf(index) => leaf(index),
        Root::Step(left, op, right) => {
            let (left, right) = (fold(left, leaf, step), fold(right, leaf, step));
            step(left, op, right)
        }
    }
}

/// One step of an expression, worked out.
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
        self.work_out(&mut |_| {})
    }

    /// Whether it is one dealt number, with no step.
    pub fn is_dealt(&self) -> bool {
        self.len() == 1
    }

    /// The expression in a notation.
    pub fn to_text(&self, notation: Notation) -> String {
        let mut text = String::with_capacity(4 * self.tree.len());
        notation.write(self, &mut text);
        text
    }

    /// Shows each step in the order of working, and gives the value.
    pub(super) fn work_out(&self, show: &mut impl FnMut(&Step)) -> Number {
        fold(&self.tree, &mut |index| self.numbers[index].clone(), &mut |left, op, right| {
            let result = op.apply(&left, &right).expect("a solver never divides by zero");
            let step = Step { left, op, right, result };
            show(&step);
            step.result
        })
    }

    /// How many numbers it uses.
    pub(super) fn len(&self) -> usize {
        self.tree.len().div_ceil(2)
    }

    pub(super) fn multiplies(&self) -> bool {
        self.tree.iter().any(|node| matches!(node.kind(), NodeKind::Step(op) if op.binds_tightly()))
    }

    pub(super) fn has_fraction(&self) -> bool {
        self.has_step(|result| !result.is_integer())
    }

    fn has_step(&self, wanted: impl Fn(&Number) -> bool) -> bool {
        let mut found = false;
        self.work_out(&mut |step| found |= wanted(&step.result));
        found
    }

    /// The same expression without brackets that change nothing, as in `a + (b - c)`, unless
    /// reading it from the left would pass through a forbidden value or a new fraction.
    pub(super) fn tidied(self, steps: Steps) -> Self {
        let tidy = Self { tree: leaning(&self.tree), numbers: self.numbers.clone() };
        let adds_fraction = tidy.has_fraction() && !self.has_fraction();
        if adds_fraction || tidy.has_step(|result| !steps.allows(result)) { self } else { tidy }
    }
}

/// The tree that one reads when brackets that change nothing are left out.
pub(super) fn leaning(tree: &[Node]) -> Tree {
    let leaf = &mut |index| Tree::from_slice(&[Node::leaf(index)]);
    fold(tree, leaf, &mut |left, op, right| chained(&left, op, &right))
}

fn chained(left: &[Node], op: Op, right: &[Node]) -> Tree {
    match root(right) {
        Root::Step(first, inner, rest)
            if op.commutes() && inner.binds_tightly() == op.binds_tightly() =>
        {
            joined(&chained(left, op, first), inner, rest)
        }
        _ => joined(left, op, right),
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
