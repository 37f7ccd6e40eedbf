//! The questions that a search answers, whichever kind of value it runs on.

use std::sync::Arc;

use super::backward::Goal;
use super::hand::Hand;
use super::rational::{Fraction, Rational};
use super::search::{Purpose, Search};
use super::sweep::{Found, Span};
use super::{listing, simplest};
use crate::numbers::expression::{Node, Root, Tree, applied, combined, root};
use crate::numbers::operation::{Binary, Unary};
use crate::numbers::rules::Op;
use crate::numbers::{Distinct, Expression, Ops, Puzzle};
use crate::{Budget, Limit, Number};

pub trait Engine {
    /// Limits the steps from now on. Past the limit a search ends with [`Limit::Size`].
    fn allow(&mut self, steps: Option<u64>);

    /// The solution that is met first.
    fn first(&self, target: &Number) -> Result<Option<Expression>, Limit>;

    /// It needs a purpose that keeps costs, and an allowance.
    fn simplest(&self, target: &Number) -> Result<Option<Expression>, Limit>;

    fn every(&self, target: &Number, distinct: Distinct) -> Result<Vec<Expression>, Limit>;

    /// The value that is nearest to the target, the lower one on a tie.
    fn nearest(&self, target: &Number) -> Result<Option<Number>, Limit>;

    /// Every integer of a span that can be made, in no order. For [`Purpose::Simplest`] each comes
    /// with the simplest way to it.
    fn integers(self: Box<Self>, span: Span, found: Found) -> Result<(), Limit>;
}

/// A search of a puzzle's hand under its rules, on machine words if all its values fit them.
pub fn engine<'a>(
    puzzle: &Puzzle,
    purpose: Purpose,
    budget: &'a Budget,
) -> Result<Box<dyn Engine + 'a>, Limit> {
    let hand = Hand::new(puzzle)?;
    Ok(match i64::try_from(hand.value_ceiling(&hand.whole)) {
        Ok(_) => Box::new(Search::<Fraction>::new(hand, purpose, budget)?),
        Err(_) => Box::new(Search::<Number>::new(hand, purpose, budget)?),
    })
}

impl<V: Rational> Search<'_, V> {
    fn expression(&self, tree: Tree) -> Expression {
        Expression { tree, numbers: Arc::clone(&self.hand.numbers) }
    }

    pub fn tidy_expression(&self, tree: Tree) -> Expression {
        self.expression(tree).tidied(self.hand.rules)
    }
}

impl<V: Rational> Engine for Search<'_, V> {
    fn allow(&mut self, steps: Option<u64>) {
        self.allow(steps);
    }

    fn first(&self, target: &Number) -> Result<Option<Expression>, Limit> {
        let Some(target) = V::from_number(target) else { return Ok(None) };
        let mut trees = self
            .grammar
            .starts
            .iter()
            .map(|&start| self.first_tree(&Goal::new(start, target.clone())));
        let found = trees.find_map(Result::transpose).transpose()?;
        Ok(found.map(|tree| {
            self.expression(with_fewer_signs(&self.tidy_expression(tree).tree, self.hand.rules.ops))
        }))
    }

    fn simplest(&self, target: &Number) -> Result<Option<Expression>, Limit> {
        let Some(target) = V::from_number(target) else { return Ok(None) };
        Ok(simplest::simplest(self, &target)?.map(|tree| self.tidy_expression(tree)))
    }

    fn every(&self, target: &Number, distinct: Distinct) -> Result<Vec<Expression>, Limit> {
        let Some(target) = V::from_number(target) else { return Ok(Vec::new()) };
        let write =
            if distinct == Distinct::Tree { Self::expression } else { Self::tidy_expression };
        let trees = listing::every(self, &target, distinct)?;
        trees.into_iter().map(|tree| self.meter.check().map(|()| write(self, tree))).collect()
    }

    fn nearest(&self, target: &Number) -> Result<Option<Number>, Limit> {
        let aim = target.to_f64();
        let mut best: Option<(Number, Number)> = None;
        // A double passes over only the values that are further off by far more than its error.
        let mut too_far = f64::INFINITY;
        for &start in &self.grammar.starts {
            self.build_operands(start, false)?;
            self.afford(self.work(start).expect("its operands have tables"))?;
            self.each_value(start, &mut |value| {
                if (value.approx() - aim).abs() > too_far {
                    return Ok(false);
                }
                let value = value.to_number();
                let candidate = (value.minus(target).max(target.minus(&value)), value);
                if best.as_ref().is_none_or(|best| candidate < *best) {
                    let distance = candidate.0.to_f64();
                    too_far = distance + (distance + aim.abs()) * 1e-9 + f64::MIN_POSITIVE;
                    best = Some(candidate);
                }
                Ok(false)
            })?;
        }
        Ok(best.map(|(_, value)| value))
    }

    fn integers(self: Box<Self>, span: Span, found: Found) -> Result<(), Limit> {
        self.sweep(span, found)
    }
}

/// The tree with `a - b` for `a + -b`, and `a + b` for `a - -b`. Every step keeps its result.
fn with_fewer_signs(tree: &[Node], ops: Ops) -> Tree {
    match root(tree) {
        Root::Leaf(_) | Root::Numeral => tree.into(),
        Root::Unary(op, operand) => applied(op, with_fewer_signs(operand, ops)),
        Root::Binary(left, op, right) => {
            let (op, right) = match (op, root(right)) {
                (Binary::Arithmetic(Op::Add), Root::Unary(Unary::Negate, size))
                    if ops.has(Op::Sub) =>
                {
                    (Binary::Arithmetic(Op::Sub), size)
                }
                (Binary::Arithmetic(Op::Sub), Root::Unary(Unary::Negate, size))
                    if ops.has(Op::Add) =>
                {
                    (Binary::Arithmetic(Op::Add), size)
                }
                _ => (op, right),
            };
            combined(&with_fewer_signs(left, ops), op, &with_fewer_signs(right, ops))
        }
    }
}
