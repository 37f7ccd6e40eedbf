//! Choosing the order of the unknowns for a large search.
//!
//! The cost of an order is estimated by sampling: a few nodes of each depth are expanded, each
//! standing for its share of that depth, and the next sample is drawn from their children. Orders are
//! then changed at random for as long as that takes a small share of the best one's cost. The seed
//! is fixed.

use std::cmp::Reverse;

use super::driver::{Halt, Pace};
use super::int::Int;
use super::model::Model;
use super::plan::Plan;
use super::state::State;
use crate::base::bits::ones;
use crate::base::random::Random;

const SAMPLE: usize = 12;

/// The work of copying a node for the sample.
const CLONE_COST: u64 = 12;

/// Tuning stops at this share of the search's estimated cost, or at this much work.
const SHARE: f64 = 0.15;
const MOST_WORK: f64 = 5e6;

pub fn best_plan<T: Int>(model: &Model<T>, pace: &mut Pace) -> Result<Plan<T>, Halt> {
    let mut tuner = Tuner { model, random: Random::new(0), pace };
    let mut best = Plan::new(model, &[]);
    let mut cost = tuner.estimate(&best, 2 * SAMPLE)?;
    let mut openings = openings(model, &best.choices()).into_iter();
    loop {
        let order = match openings.next() {
            Some(order) => order,
            None if tuner.pace.work as f64 > (cost * SHARE).min(MOST_WORK) => return Ok(best),
            None => tuner.varied(best.choices()),
        };
        let plan = Plan::new(model, &order);
        tuner.pace.spend(10 * (model.uses.len() * model.rules.len() + model.words.len()) as u64)?;
        // A low estimate may be luck, so it must stand a second and longer look.
        if tuner.estimate(&plan, SAMPLE)? < cost {
            let (again, old) = (tuner.estimate(&plan, 3 * SAMPLE)?, tuner.estimate(&best, SAMPLE)?);
            cost = (3.0 * cost + old) / 4.0;
            if again < cost {
                (best, cost) = (plan, again);
            }
        }
    }
}

/// Orders that are often good: from the highest places down, one short word after another, and
/// only the words that are multiplied, since long working follows from those.
fn openings<T: Int>(model: &Model<T>, by_columns: &[usize]) -> [Vec<usize>; 4] {
    let mut places: Vec<(usize, usize, usize)> = Vec::new();
    for cells in &model.words {
        let unknowns =
            cells.iter().enumerate().filter_map(|(depth, cell)| Some((depth, cell.unknown()?)));
        places.extend(unknowns.map(|(depth, unknown)| (cells.len(), depth, unknown)));
    }
    places.sort_by_key(|&(length, depth, _)| (depth, Reverse(length)));
    let from_the_top = places.iter().map(|&(.., unknown)| unknown).collect();
    let shortest = |unknown: &usize| {
        model.uses[*unknown].iter().map(|&(word, _)| (model.words[word].len(), word)).min()
    };
    let mut by_words = by_columns.to_vec();
    by_words.sort_by_key(shortest);
    let products =
        model.rules.iter().flat_map(|rule| rule.terms()).filter(|term| term.factors.len() > 1);
    let mut factors: Vec<usize> = products.flat_map(|term| term.factors.iter().copied()).collect();
    // The word in the most products is the multiplicand or the divisor.
    let uses = |word: usize| factors.iter().filter(|&&other| other == word).count();
    let most_used =
        factors.iter().copied().max_by_key(|&word| (uses(word), model.words[word].len()));
    factors.sort_by_key(|&word| (Some(word) != most_used, model.words[word].len(), word));
    factors.dedup();
    let unknowns = |&word: &usize| model.words[word].iter().filter_map(|cell| cell.unknown());
    let high_first = factors.iter().flat_map(unknowns).collect();
    let low_first = factors.iter().flat_map(|word| unknowns(word).rev()).collect();
    [from_the_top, by_words, high_first, low_first]
}

struct Tuner<'a, 'b, T> {
    model: &'a Model<'a, T>,
    random: Random,
    pace: &'a mut Pace<'b>,
}

impl<T: Int> Tuner<'_, '_, T> {
    /// The order with one unknown moved, which may be one that was worked out before.
    fn varied(&mut self, mut order: Vec<usize>) -> Vec<usize> {
        let moved = self.random.below(self.model.uses.len());
        order.retain(|&unknown| unknown != moved);
        order.insert(self.random.below(order.len() + 1), moved);
        order
    }

    fn estimate(&mut self, plan: &Plan<T>, size: usize) -> Result<f64, Halt> {
        let (mut sample, mut nodes, mut total) = (vec![State::new(self.model)], 1.0, 0.0);
        for (depth, level) in plan.levels.iter().enumerate() {
            let (share, mut children) = (nodes / sample.len() as f64, Vec::new());
            for (parent, state) in sample.iter_mut().enumerate() {
                let candidates = state.candidates(level);
                let cost = state.cost(level, candidates);
                self.pace.spend(cost + CLONE_COST)?;
                total += share * cost as f64;
                for digit in ones(candidates) {
                    state.place(level.unknown, digit as u8);
                    children.extend(state.passes(&level.checks).then_some((parent, digit as u8)));
                    state.lift(level.unknown);
                }
            }
            if children.is_empty() {
                // The sample may have missed a few survivors, and free digits after them would
                // multiply those unseen.
                let free = plan.levels[depth + 1..]
                    .iter()
                    .filter(|it| !it.is_pinned && it.column.is_none());
                let spread = f64::from(self.model.problem.rules.base).sqrt();
                return Ok(total + free.fold(share, |nodes, _| nodes * spread));
            }
            nodes = share * children.len() as f64;
            self.random.shuffle(&mut children);
            let grow = |&(parent, digit): &(usize, u8)| {
                let mut child = sample[parent].clone();
                child.place(level.unknown, digit);
                child
            };
            sample = children.iter().take(size).map(grow).collect();
        }
        Ok(total)
    }
}
