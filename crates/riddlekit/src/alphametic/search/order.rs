//! Choosing the order of the unknowns for a large search.
//!
//! The cost of an order is estimated by Knuth's method: walk down a few random paths, and count
//! each node as many times as there were ways to reach its depth. Orders are then changed at random
//! for as long as that takes a small share of the best one's cost. The seed is fixed.

use std::cmp::Reverse;

use super::driver::{Halt, Pace};
use super::int::Int;
use super::model::Model;
use super::plan::Plan;
use super::state::State;
use crate::bits::ones;
use crate::random::Random;

const PROBES: u32 = 24;

/// Tuning stops at this share of the search's estimated cost, or at this much work.
const SHARE: f64 = 0.15;
const MOST_WORK: f64 = 2e7;

pub fn best_plan<T: Int>(model: &Model<T>, pace: &mut Pace) -> Result<Plan<T>, Halt> {
    let mut tuner = Tuner { model, random: Random::new(0), pace };
    let mut best = Plan::new(model, &[]);
    let mut cost = tuner.estimate(&best, 2 * PROBES)?;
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
        if tuner.estimate(&plan, PROBES)? < cost {
            let (again, old) = (tuner.estimate(&plan, 3 * PROBES)?, tuner.estimate(&best, PROBES)?);
            cost = (3.0 * cost + old) / 4.0;
            if again < cost {
                (best, cost) = (plan, again);
            }
        }
    }
}

/// Orders that are often good: from the highest places down, and one short word after another.
fn openings<T: Int>(model: &Model<T>, by_columns: &[usize]) -> [Vec<usize>; 2] {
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
    [from_the_top, by_words]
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

    fn estimate(&mut self, plan: &Plan<T>, probes: u32) -> Result<f64, Halt> {
        let (mut state, mut total) = (State::new(self.model), 0.0);
        for _ in 0..probes {
            let (mut ways, mut depth) = (1.0, 0);
            for level in &plan.levels {
                let candidates = state.candidates(level);
                let cost = state.cost(level, candidates);
                self.pace.spend(cost)?;
                total += ways * cost as f64;
                let mut live = 0u64;
                for digit in ones(candidates) {
                    state.place(level.unknown, digit as u8);
                    live |= u64::from(state.passes(&level.checks)) << digit;
                    state.lift(level.unknown);
                }
                let Some(digit) = ones(live).nth(self.random.below(live.count_ones() as usize))
                else {
                    break;
                };
                state.place(level.unknown, digit as u8);
                (ways, depth) = (ways * f64::from(live.count_ones()), depth + 1);
            }
            plan.levels[..depth].iter().for_each(|level| state.lift(level.unknown));
        }
        Ok(total / f64::from(probes))
    }
}
