//! The numbers in a player's hand, and the moves that make one from others.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::expression::{Node, NodeKind, Tree, binding, leaves};
use super::operation::{Binary, Binding, Unary};
use super::puzzle::Held;
use super::solve::is_solvable;
use super::{CheckOptions, Expression, Extra, Puzzle, Reason, Rules, Usage, check};
use crate::base::text::{listed, plain};
use crate::{Budget, InputError, Limit, Number};

/// One step of an [`Attempt`](super::Attempt). Its result takes the slot of its right number. A step
/// on one number names that slot twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The slot of the left number.
    pub left: usize,
    /// One of `+ - * /`. A digit puzzle may also allow `^`, and `&` to join digits; and on one number
    /// `√`, `!`, `±` for a minus, and `.` for a decimal point.
    pub sign: char,
    /// The slot of the right number.
    pub right: usize,
}

const JOIN: char = '&';
const POINT: char = '.';

/// The signs that the rules allow, each with its operation.
pub(super) fn operations(rules: Rules) -> Vec<(char, Node)> {
    let extra = |extra: Extra| match extra {
        Extra::Join => (JOIN, Node::JOIN),
        Extra::Point => (POINT, Node::POINT),
        Extra::Power => ('^', Node::binary(Binary::Power)),
        Extra::Root => ('√', Node::unary(Unary::Root)),
        Extra::Factorial => ('!', Node::unary(Unary::Factorial)),
        Extra::Negate => ('±', Node::unary(Unary::Negate)),
    };
    let arithmetic = rules.ops.iter().map(|op| (op.symbol(), Node::step(op)));
    arithmetic.chain(rules.allow.iter().map(extra)).collect()
}

fn takes_one(operation: Node) -> bool {
    matches!(operation.kind(), NodeKind::Unary(_) | NodeKind::Point)
}

#[derive(Clone, Debug)]
pub(super) struct Cards {
    /// The puzzle whose numbers the slots were filled with.
    pub origin: Puzzle,
    pub slots: Vec<Option<Expression>>,
}

impl Cards {
    pub fn new(puzzle: &Puzzle) -> Self {
        let numbers: Arc<[Number]> = puzzle.numbers().into();
        let dealt = |slot| {
            let tree = Tree::from_slice(&[Node::leaf(slot)]);
            Some(Expression { tree, numbers: numbers.clone() })
        };
        Self { origin: puzzle.clone(), slots: (0..numbers.len()).map(dealt).collect() }
    }

    /// What is left of the puzzle. Its numbers rise, unless the rules keep their order.
    pub fn position(&self) -> Puzzle {
        let mut held: Vec<Held> = self.held().into_iter().map(|(_, held)| held).collect();
        if !self.origin.rules().in_order {
            held.sort();
        }
        self.origin.with_held(held)
    }

    /// Each number at hand, with its slot.
    fn held(&self) -> Vec<(usize, Held)> {
        let start: Vec<Held> = self.origin.held().collect();
        let held = |slot: usize, card: &Expression| match card.is_dealt() {
            true => start[slot].clone(),
            false => Held { value: card.value(), binding: binding(&card.tree) },
        };
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(slot, card)| Some((slot, held(slot, card.as_ref()?)))).collect()
    }

    /// The cards after a move, or why the rules forbid it.
    pub fn after(&self, step: Move) -> Result<Self, InputError> {
        let rules = self.origin.rules();
        let made = self.made_by(step)?;
        self.hold_to_rules(&made)?;
        let mut next = self.clone();
        next.slots[step.left] = None;
        if rules.in_order {
            // Numbers that a step passes over can never be used in order.
            next.slots[step.left..step.right].fill(None);
        }
        next.slots[step.right] = Some(made);
        Ok(next)
    }

    fn made_by(&self, Move { left, sign, right }: Move) -> Result<Expression, InputError> {
        let rules = self.origin.rules();
        let operations = operations(rules);
        let Some(&(_, operation)) = operations.iter().find(|(known, _)| *known == plain(sign))
        else {
            let signs = listed(operations.iter().map(|(sign, _)| sign));
            return Err(InputError::new(format!("the operations are {signs}")));
        };
        let card = |slot: usize| self.slots.get(slot)?.as_ref();
        let operands = card(left).zip(card(right));
        let Some((first, second)) = operands.filter(|_| takes_one(operation) == (left == right))
        else {
            let count = if takes_one(operation) { "one" } else { "two" };
            return Err(InputError::new(format!("the step takes {count} of the numbers at hand")));
        };
        let skips = || rules.usage == Usage::All && (left + 1..right).any(|at| card(at).is_some());
        if rules.in_order && (left > right || skips()) {
            return Err(InputError::new("the numbers must stay in their order"));
        }
        let mut tree = first.tree.clone();
        if left != right {
            tree.extend_from_slice(&second.tree);
        }
        if [Node::JOIN, Node::POINT].contains(&operation) {
            self.hold_to_numerals(&tree, operation)?;
        }
        // A point stands before the first digit, however many follow.
        tree.insert(if operation == Node::POINT { 1 } else { tree.len() }, operation);
        Ok(first.part(&tree))
    }

    /// Refuses to join or to put a point before anything that would then spell no number.
    fn hold_to_numerals(&self, operands: &[Node], operation: Node) -> Result<(), InputError> {
        let start: Vec<Held> = self.origin.held().collect();
        let is_digits = |node: &Node| match node.kind() {
            NodeKind::Leaf(slot) => {
                start[slot].binding == Binding::Dealt && start[slot].value.is_whole()
            }
            kind => matches!(kind, NodeKind::Join | NodeKind::Point),
        };
        if !operands.iter().all(is_digits) {
            let what = if operation == Node::JOIN { "be joined" } else { "take a decimal point" };
            return Err(InputError::new(format!("only dealt whole numbers may {what}")));
        }
        let points = operands.iter().chain([&operation]).filter(|&&node| node == Node::POINT);
        if points.count() > 1 {
            return Err(InputError::new("a number has only one decimal point"));
        }
        Ok(())
    }

    /// The checker marks a new card as an answer from its own numbers, which may only miss the target.
    fn hold_to_rules(&self, made: &Expression) -> Result<(), InputError> {
        let start: Vec<Held> = self.origin.held().collect();
        let own = self.origin.with_held(leaves(&made.tree).map(|at| start[at].clone()).collect());
        let verdict = check(&own, &made.to_string(), &CheckOptions::default(), &Budget::default());
        match (verdict.reason, verdict.value) {
            (None | Some(Reason::WrongValue), Some(_)) => Ok(()),
            _ => Err(InputError::new(verdict.message)),
        }
    }

    /// The moves that work out an expression of the numbers at hand. Equal numbers may differ in their
    /// place or in how they were made, so each is tried in turn.
    pub fn moves_for(&self, expression: &Expression) -> Option<Vec<Move>> {
        let start = Replay { cards: self.clone(), operands: Vec::new(), moves: Vec::new() };
        let mut tries = vec![(0, start)];
        while let Some((done, replay)) = tries.pop() {
            let Some(&node) = expression.tree.get(done) else { return Some(replay.moves) };
            let next = match node.kind() {
                NodeKind::Leaf(index) => replay.taking(&expression.numbers[index]),
                _ => Vec::from_iter(replay.applying(node)),
            };
            tries.extend(next.into_iter().rev().map(|replay| (done + 1, replay)));
        }
        None
    }

    /// The fewest moves that lengthen numerals, as from 44 to 444, after which the target can be made.
    /// A search takes a numeral as finished, so it does not see these.
    pub fn lengthening(&self, budget: &Budget) -> Result<Option<(Vec<Move>, Self)>, Limit> {
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([(Vec::new(), self.clone())]);
        while let Some((earlier, cards)) = queue.pop_front() {
            for steps in cards.longer_numerals() {
                let after = steps.iter().try_fold(cards.clone(), |cards, &step| cards.after(step));
                let Ok(longer) = after else { continue };
                if !seen.insert(longer.spellings()) {
                    continue;
                }
                let moves = [&earlier[..], &steps].concat();
                if is_solvable(&longer.position(), budget)? {
                    return Ok(Some((moves, longer)));
                }
                queue.push_back((moves, longer));
            }
        }
        Ok(None)
    }

    /// Moves that might make one of the numerals longer. The rules will refuse some.
    fn longer_numerals(&self) -> Vec<Vec<Move>> {
        let point = |slot| Move { left: slot, sign: POINT, right: slot };
        let join = |left, right| Move { left, sign: JOIN, right };
        let mut ways = Vec::new();
        for (numeral, _) in self.numerals() {
            ways.push(vec![point(numeral)]);
            for other in 0..self.slots.len() {
                for joining in [join(numeral, other), join(other, numeral)] {
                    ways.extend([vec![joining], vec![point(other), joining]]);
                }
            }
        }
        ways
    }

    /// The numbers that moves have joined or given a point, with their slots.
    pub fn numerals(&self) -> impl Iterator<Item = (usize, &Expression)> {
        let cards = self.slots.iter().enumerate();
        let cards = cards.filter_map(|(slot, card)| Some((slot, card.as_ref()?)));
        cards.filter(|(_, card)| binding(&card.tree) == Binding::Numeral)
    }

    /// The cards as they are written. Hands that play alike have the same.
    fn spellings(&self) -> Vec<(String, Binding)> {
        let cards = self.slots.iter().flatten();
        let mut spellings: Vec<_> =
            cards.map(|card| (card.to_string(), binding(&card.tree))).collect();
        if !self.origin.rules().in_order {
            spellings.sort();
        }
        spellings
    }
}

/// An expression that has been worked out on the cards up to some node.
#[derive(Clone)]
struct Replay {
    cards: Cards,
    /// The slots that wait for an operation.
    operands: Vec<usize>,
    moves: Vec<Move>,
}

impl Replay {
    /// Each way to take a card of some value as the next operand.
    fn taking(&self, value: &Number) -> Vec<Self> {
        let mut free = self.cards.held();
        free.retain(|(slot, held)| held.value == *value && !self.operands.contains(slot));
        let mut bindings = FxHashSet::default();
        free.retain(|(slot, held)| match self.cards.origin.rules().in_order {
            true => self.operands.last() < Some(slot),
            false => bindings.insert(held.binding),
        });
        let take = |(slot, _): (usize, Held)| {
            let mut next = self.clone();
            next.operands.push(slot);
            next
        };
        free.into_iter().map(take).collect()
    }

    fn applying(mut self, operation: Node) -> Option<Self> {
        let operations = operations(self.cards.origin.rules());
        let (sign, _) = operations.into_iter().find(|&(_, known)| known == operation)?;
        let right = self.operands.pop()?;
        let left = if takes_one(operation) { right } else { self.operands.pop()? };
        let step = Move { left, sign, right };
        self.cards = self.cards.after(step).ok()?;
        self.operands.push(right);
        self.moves.push(step);
        Some(self)
    }
}
