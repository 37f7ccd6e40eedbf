//! Choosing the order of the unknowns for a large search.
//!
//! The cost of an order is estimated by sampling: a few nodes of each depth are expanded, each
//! standing for its share of that depth, and the next sample is drawn from their children. Orders are
//! then changed at random for as long as that takes a small share of the best one's cost. The seed
//! is fixed.

use std::cmp::Reverse;

use super::clause::Target;
use super::driver::{Halt, Pace};
use super::int::Int;
use super::memo::Cuts;
use super::model::Model;
use super::plan::Plan;
use super::planner::plan;
use super::state::State;
use super::table;
use crate::base::bits::ones;
use crate::base::random::Random;

const SAMPLE: usize = 12;

/// The work of copying a node for the sample.
const CLONE_COST: u64 = 12;

/// The work of finding a node in the memo.
const RECALL_COST: f64 = 8.0;

/// Tuning stops at this share of the search's estimated cost, or at this much work.
const SHARE: f64 = 0.15;
const MOST_WORK: f64 = 5e6;

/// The most numbers that are looked through for one table.
const MOST_LISTED: f64 = 3e7;

/// The best plan that was found, and its estimated work. Tables that are cheap beside the search
/// are added to the model on the way.
pub fn best_plan<'a, T: Int>(
    model: &mut Model<'a, T>,
    first: &Plan<'a, T>,
    pace: &mut Pace,
) -> Result<(Plan<'a, T>, f64), Halt> {
    if model
        .rules
        .iter()
        .any(|rule| rule.table.is_none() && matches!(rule.target(), Some(Target::Passing(_))))
    {
        let cost = Tuner { model, random: Random::new(0), pace }.estimate(first, SAMPLE)?;
        table::tabulate(model, (cost / 2.0).min(MOST_LISTED) as u64, pace)?;
    }
    let model = &*model;
    let mut tuner = Tuner { model, random: Random::new(0), pace };
    let opening = if model.objective.is_some() { first.choices() } else { Vec::new() };
    let mut best = plan(model, &opening);
    let mut cost = tuner.estimate(&best, 2 * SAMPLE)?;
    let mut openings = openings(model, &best.choices()).into_iter();
    let rows: usize =
        model.rules.iter().filter_map(|rule| Some(rule.table.as_ref()?.rows.len())).sum();
    let planning = (20 * (model.members.len() + model.spans.len()) + 4 * rows) as u64;
    loop {
        let (spent, allowed) = (tuner.pace.work as f64, (cost * SHARE).min(MOST_WORK));
        let order = match openings.next() {
            Some(order) if spent < cost => order,
            _ if spent > allowed => return Ok((best, cost)),
            _ => tuner.varied(best.choices()),
        };
        let plan = plan(model, &order);
        tuner.pace.spend(planning)?;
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
fn openings<T: Int>(model: &Model<T>, by_columns: &[usize]) -> Vec<Vec<usize>> {
    let problem = model.problem;
    let mut places: Vec<(usize, usize, usize)> = Vec::new();
    let mut shortest = vec![(usize::MAX, 0); model.spans.len()];
    for (index, &word) in problem.words.iter().enumerate() {
        for (depth, cell) in problem.cells(word).iter().enumerate() {
            if let Some(unknown) = cell.unknown() {
                places.push((word.len(), depth, unknown));
                shortest[unknown] = shortest[unknown].min((word.len(), index));
            }
        }
    }
    places.sort_by_key(|&(length, depth, _)| (depth, Reverse(length)));
    let from_the_top = places.iter().map(|&(.., unknown)| unknown).collect();
    let mut by_words = by_columns.to_vec();
    by_words.sort_by_key(|&unknown| shortest[unknown]);
    let products = model.rules.iter().flat_map(|rule| &rule.products);
    let mut factors: Vec<usize> = products.flat_map(|product| product.factors()).collect();
    // The word in the most products is the multiplicand or the divisor.
    let uses = |word: usize| factors.iter().filter(|&&other| other == word).count();
    let most_used =
        factors.iter().copied().max_by_key(|&word| (uses(word), model.word(word).len()));
    factors.sort_by_key(|&word| (Some(word) != most_used, model.word(word).len(), word));
    factors.dedup();
    let unknowns = |&word: &usize| model.word(word).iter().filter_map(|cell| cell.unknown());
    let high_first = factors.iter().flat_map(unknowns).collect();
    let low_first = factors.iter().flat_map(|word| unknowns(word).rev()).collect();
    let mut orders: Vec<Vec<usize>> = vec![from_the_top, by_words, high_first, low_first];
    orders.retain(|order| !order.is_empty() && order != by_columns);
    orders.extend(model.objective.as_ref().map(|_| Vec::new()));
    orders
}

struct Tuner<'a, 'b, T> {
    model: &'a Model<'a, T>,
    random: Random,
    pace: &'a mut Pace<'b>,
}

impl<T: Int> Tuner<'_, '_, T> {
    /// The order with one unknown moved, which may be one that was worked out before.
    fn varied(&mut self, mut order: Vec<usize>) -> Vec<usize> {
        let moved = self.random.below(self.model.spans.len());
        order.retain(|&unknown| unknown != moved);
        order.insert(self.random.below(order.len() + 1), moved);
        order
    }

    fn estimate(&mut self, plan: &Plan<T>, size: usize) -> Result<f64, Halt> {
        let (mut sample, mut nodes, mut total) = (vec![State::new(self.model, plan)], 1.0, 0.0);
        let cuts = Cuts::of(self.model, plan);
        for (depth, level) in plan.levels.iter().enumerate() {
            if let Some(states) =
                cuts.states(depth, self.model, plan, &sample[0]).filter(|&states| states < nodes)
            {
                total += nodes * RECALL_COST;
                nodes = states;
            }
            let (share, mut children) = (nodes / sample.len() as f64, Vec::new());
            for (parent, state) in sample.iter_mut().enumerate() {
                let candidates = state.candidates(level);
                let cost = state.cost(level, candidates);
                self.pace.spend(cost + CLONE_COST)?;
                total += share * cost as f64;
                for digit in ones(candidates) {
                    state.place(level.unknown, digit as u8);
                    children
                        .extend(state.passes(plan.checks(level)).then_some((parent, digit as u8)));
                    state.lift(level.unknown);
                }
            }
            if children.is_empty() {
                // The sample may have missed a few survivors, and free digits after them would
                // multiply those unseen.
                let free = plan.levels[depth + 1..].iter().filter(|level| !level.is_forced);
                let spread = f64::from(self.model.problem.rules.base).sqrt();
                return Ok(total + free.fold(share, |nodes, _| nodes * spread));
            }
            nodes = share * children.len() as f64;
            self.random.shuffle(&mut children);
            let grow = |&(parent, digit): &(usize, u8)| {
                let mut child = sample[parent].clone();
                child.place(level.unknown, digit);
                child.follow(level);
                child
            };
            sample = children.iter().take(size).map(grow).collect();
        }
        Ok(total)
    }
}
