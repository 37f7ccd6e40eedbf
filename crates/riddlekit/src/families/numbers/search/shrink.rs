//! Finding one solution for a hand far too large to search.
//!
//! An attempt spends numbers at random until six are left, and searches those exactly. It spends
//! them in two ways: it peels steps off the target to bring it within the reach of six numbers,
//! and it gathers what is still over into one small number.
//!
//! Attempts are seeded by their index, so the first one to succeed is the same on every run. Their
//! failure proves nothing.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::domain::{Domain, Need, Role, for_each_role};
use super::exhaustive::simplest;
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::numbers::expression::{Node, Tree, fold, joined, last_op};
use crate::numbers::rules::Op;
use crate::numbers::{Expression, Puzzle, Usage};
use crate::{Budget, Limit, Number};

/// How many numbers an attempt leaves for the exact search.
const CORE: usize = 6;

/// How many numbers are tried for each peel.
const SAMPLE: usize = 12;

/// The solution from the first of these attempts to succeed.
pub fn attempt(
    puzzle: &Puzzle,
    seeds: Range<u32>,
    budget: &Budget,
) -> Result<Option<Expression>, Limit> {
    let numbers: Arc<[Number]> = puzzle.numbers().into();
    if puzzle.rules().usage == Usage::Any
        && let Some(index) = numbers.iter().position(|number| number == puzzle.target())
    {
        return Ok(Some(Expression { tree: Tree::from_slice(&[Node::leaf(index)]), numbers }));
    }
    let (meter, inner) = (Meter::new(budget), budget.silent());
    let run = |seed| Attempt::new(puzzle, seed).finish(&inner).transpose();
    // Most hands yield at once, so the rounds start small.
    let (mut start, mut round) = (seeds.start, 1);
    while start < seeds.end {
        let end = seeds.end.min(start + round);
        if let Some(tree) = (start..end).into_par_iter().find_map_first(run).transpose()? {
            return Ok(Some(Expression { tree, numbers }.tidied(puzzle.rules())));
        }
        meter.report("trying shortcuts", (end - seeds.start).into(), seeds.len() as u64);
        (start, round) = (end, (2 * round).min(256));
    }
    Ok(None)
}

/// A dealt number, or several merged into one.
struct Piece {
    value: Number,
    tree: Tree,
}

/// A last step, taken off the target: the index of the piece that it spends, and the new target.
#[derive(Clone)]
struct Peel {
    role: Role,
    piece: usize,
    target: Number,
}

struct Attempt<'a> {
    puzzle: &'a Puzzle,
    domain: Domain,
    random: Random,
    pieces: Vec<Piece>,
    target: Number,
    /// The steps that lead from `target` back to the puzzle's, the last one first.
    peeled: Vec<(Role, Tree)>,
}

impl<'a> Attempt<'a> {
    fn new(puzzle: &'a Puzzle, seed: u32) -> Self {
        let piece = |(index, value): (usize, &Number)| Piece {
            value: value.clone(),
            tree: Tree::from_slice(&[Node::leaf(index)]),
        };
        let mut pieces: Vec<_> = puzzle.numbers().iter().enumerate().map(piece).collect();
        pieces.sort_by(|a, b| a.value.cmp(&b.value));
        let domain = Domain::narrowed(puzzle.rules(), puzzle.numbers(), puzzle.target());
        let (random, target) = (Random::new(seed.into()), puzzle.target().clone());
        Self { puzzle, domain, random, pieces, target, peeled: Vec::new() }
    }

    fn finish(mut self, budget: &Budget) -> Result<Option<Tree>, Limit> {
        let meter = Meter::new(budget);
        // Attempts differ in how small they want the target, and in how often they merge.
        let reach = 3 + self.random.below(11);
        let merges = self.random.below(2) * self.random.below(4);
        for _ in 0..2 * self.pieces.len() {
            meter.check()?;
            if self.pieces.len() <= CORE || self.target.bits() <= reach {
                break;
            }
            let _ = (self.random.below(4) >= merges && self.peel()) || self.merge();
        }
        self.random.shuffle(&mut self.pieces);
        if self.puzzle.rules().usage == Usage::Any {
            self.pieces.truncate(CORE);
        }
        while self.pieces.len() > CORE {
            meter.check()?;
            if !self.spend() {
                return Ok(None);
            }
        }
        let values = self.pieces.iter().map(|piece| piece.value.clone()).collect();
        let core = Puzzle::new(values, self.target.clone(), self.puzzle.rules());
        let Some(solved) = simplest(&core.expect("pieces are left"), budget)? else {
            return Ok(None);
        };
        let mut unfold = |index: usize| {
            let piece = self.pieces.iter().position(|piece| piece.value == solved.numbers[index]);
            self.pieces.swap_remove(piece.expect("a solution uses each piece once")).tree
        };
        let tree =
            fold(&solved.tree, &mut unfold, &mut |left, op, right| joined(&left, op, &right));
        Ok(Some(self.peeled.iter().rev().fold(tree, |inner, (role, known)| {
            let (left, right) = role.arrange(known, &inner);
            if role.op.commutes() {
                joined(right, role.op, left)
            } else {
                joined(left, role.op, right)
            }
        })))
    }

    /// Takes the one or two last steps off the target that shrink it most for each number spent.
    fn peel(&mut self) -> bool {
        self.random.shuffle(&mut self.pieces);
        let bits = self.target.bits();
        let (mut best, mut most) = (Vec::new(), 0);
        for first in peels(&self.pieces, self.domain, &self.target, None) {
            let mut saving = |last: &Peel, steps: usize| {
                let saved = bits.saturating_sub(last.target.bits()) * 2 / steps;
                // Without products, the only way down is by steps too short to save a bit.
                let nearer = usize::from(
                    !self.domain.ops.has(Op::Mul)
                        && last.target.sign().is_ge()
                        && last.target < self.target,
                );
                (saved + nearer) * (8 + self.random.below(8))
            };
            let score = saving(&first, 1);
            if score > most {
                (best, most) = (vec![first.clone()], score);
            }
            if !first.role.op.binds_tightly() && self.pieces.len() > CORE + 1 {
                for second in peels(&self.pieces, self.domain, &first.target, Some(first.piece)) {
                    let score = saving(&second, 2);
                    if score > most {
                        (best, most) = (vec![first.clone(), second], score);
                    }
                }
            }
        }
        let mut spent = Vec::new();
        for peel in best {
            self.peeled.push((peel.role, self.pieces[peel.piece].tree.clone()));
            self.target = peel.target;
            spent.push(peel.piece);
        }
        spent.sort_unstable();
        spent.iter().rev().for_each(|&piece| _ = self.pieces.swap_remove(piece));
        !spent.is_empty()
    }

    /// Joins two pieces at random. Larger pieces take more off the target in each peel.
    fn merge(&mut self) -> bool {
        self.random.shuffle(&mut self.pieces);
        let mut results = self.joinings();
        results.retain(|piece| piece.value.is_integer() && piece.value.sign().is_gt());
        results.sort_by(|a, b| b.value.cmp(&a.value));
        results.dedup_by(|a, b| a.value == b.value);
        let choice = self.random.below(results.len().min(2));
        self.replace_last_two(results.into_iter().nth(choice))
    }

    /// Spends a piece on a running total that stays small, and so reads as `a + b - c + d`.
    fn spend(&mut self) -> bool {
        let total = &self.pieces[self.pieces.len() - 1].tree;
        let awkward = |piece: &Piece| {
            let is_chain = piece.tree.starts_with(total)
                && last_op(&piece.tree).is_some_and(|op| !op.binds_tightly());
            (!piece.value.is_integer(), !is_chain, piece.value.sign().is_le(), piece.value.bits())
        };
        let best = self.joinings().into_iter().min_by_key(awkward);
        self.replace_last_two(best)
    }

    /// Every step that the last two pieces can take.
    fn joinings(&self) -> Vec<Piece> {
        let (mut results, [.., other, last]) = (Vec::new(), &self.pieces[..]) else {
            return Vec::new();
        };
        for_each_role!(role, self.domain.ops, {
            let (left, right) = role.arrange(last, other);
            if let Ok(Some(value)) = self.domain.step(role.op, &left.value, &right.value) {
                results.push(Piece { value, tree: joined(&left.tree, role.op, &right.tree) });
            }
        });
        results
    }

    fn replace_last_two(&mut self, piece: Option<Piece>) -> bool {
        let Some(piece) = piece else { return false };
        self.pieces.truncate(self.pieces.len() - 2);
        self.pieces.push(piece);
        true
    }
}

/// The last steps that could give `target`, and that leave no fraction where there was none.
fn peels(pieces: &[Piece], domain: Domain, target: &Number, spent: Option<usize>) -> Vec<Peel> {
    let mut peels = Vec::new();
    if domain.admit(target.clone()).is_none() {
        return peels;
    }
    for piece in (0..pieces.len().min(SAMPLE)).filter(|&piece| Some(piece) != spent) {
        for_each_role!(role, domain.ops, {
            if let Ok(Need::Exactly(rest)) = role.need(&pieces[piece].value, target)
                && (rest.is_integer() || !target.is_integer())
                && let Some(target) = domain.admit(rest)
            {
                peels.push(Peel { role, piece, target });
            }
        });
    }
    peels
}
