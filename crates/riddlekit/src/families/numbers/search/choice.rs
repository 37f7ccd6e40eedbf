//! What is kept of the best tree of a class, and which of two trees is better.

use super::cost::{self, Cost, IDLE_BRACKETS};
use crate::numbers::rules::Op;

/// What the trees of one way have in common.
#[derive(Clone, Copy)]
pub struct LastStep {
    /// The cost of passing through its result.
    pub cost: Cost,
    /// The way's index among those of its goal.
    pub way: u32,
    pub op: Op,
    /// Whether swapping its operands gives other trees.
    pub turns: bool,
}

/// A record of a tree, which is less for a better tree. Where classes are only counted, it is `()`.
pub trait Record: Copy + Default + Ord + Send + Sync {
    /// The trees that a step makes of a class of each operand, each given with its index.
    fn of_step(step: LastStep, left: (u32, &Self), right: (u32, &Self)) -> (Self, Option<Self>);

    /// Whether it has no brackets that change nothing.
    fn leans(&self) -> bool;
}

/// A tree, as a way and a class of each operand. The order of the fields is the order of merit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub cost: Cost,
    pub way: u32,
    pub left: u32,
    pub right: u32,
    pub swapped: bool,
    /// Whether its last step binds tightly; a single number has none.
    tight: Option<bool>,
}

impl Record for Choice {
    #[inline(always)]
    fn of_step(
        LastStep { cost, way, op, turns }: LastStep,
        (left, a): (u32, &Self),
        (right, b): (u32, &Self),
    ) -> (Self, Option<Self>) {
        let choice = |swapped: bool| {
            let (first, second) = if swapped { (b, a) } else { (a, b) };
            let cost = cost + a.cost + b.cost + cost::of_step(first.tight, op, second.tight);
            Self { cost, way, left, right, swapped, tight: Some(op.binds_tightly()) }
        };
        (choice(false), turns.then(|| choice(true)))
    }

    fn leans(&self) -> bool {
        self.cost < IDLE_BRACKETS
    }
}

impl Record for () {
    #[inline(always)]
    fn of_step(_: LastStep, _: (u32, &Self), _: (u32, &Self)) -> (Self, Option<Self>) {
        ((), None)
    }

    fn leans(&self) -> bool {
        true
    }
}
