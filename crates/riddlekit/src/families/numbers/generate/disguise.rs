//! Picking unsolvable games that look like solvable ones, so that a row's numbers tell little.
//!
//! A trial sample shows how the odds of a solution follow from what can be seen at a glance. Taking
//! each unsolvable game with a chance in proportion to those odds gives them the looks of the
//! solvable ones. A game that is passed over comes in a later pass through the deal, each of which
//! doubles the chances. So every game comes once, and nothing has to be remembered.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::effort;
use super::label::settle;
use super::lanes::Plan;
use super::order::{Order, mixed};
use super::regression::Regression;
use crate::base::budget::Meter;
use crate::base::patience::Patience;
use crate::base::random::Random;
use crate::numbers::grade::Weighed;
use crate::{Budget, Limit};

/// The last pass takes every game that is left.
const LAST_PASS: u32 = 10;

/// Games with better odds than these count as no better. About this many games are solved in vain
/// for each unsolvable one that is found among them.
const BEST_ODDS: f64 = 64.0;

/// The trial grows by this many games at a time, until it has enough of each kind.
const BATCH: usize = 256;
const ENOUGH: usize = 600;

const FEATURES: usize = 16;

/// The default puts every game in one pass.
#[derive(Default)]
pub struct Disguise {
    model: Option<Model>,
    /// Whether the trial met no game that a solvable row could have.
    pub is_hopeless: bool,
}

struct Model {
    regression: Regression<FEATURES>,
    /// The log odds from which a game is sure to be in the first pass.
    sure: f64,
    /// About one game in this many is in the first pass.
    rarity: u128,
    key: u64,
}

impl Disguise {
    pub fn learn(
        plan: &Plan,
        size: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let examples = trial(plan, size, random, budget)?;
        let solvable = || examples.iter().filter(|(_, is_solvable)| *is_solvable);
        let count = solvable().count();
        if count == 0 || count == examples.len() {
            return Ok(Self { model: None, is_hopeless: count == 0 && !examples.is_empty() });
        }
        let regression = Regression::fit(&examples);
        let mut odds: Vec<f64> = solvable().map(|(looks, _)| regression.log_odds(looks)).collect();
        odds.sort_by(f64::total_cmp);
        let sure = odds[count * 19 / 20].min(libm::log(BEST_ODDS));
        let mut model = Model { regression, sure, rarity: 1, key: random.seed() };
        let taken: f64 = examples.iter().map(|(looks, _)| model.chance(looks)).sum();
        model.rarity = (examples.len() as f64 / taken).ceil() as u128;
        Ok(Self { model: Some(model), is_hopeless: false })
    }

    pub fn passes(&self) -> u128 {
        self.model.as_ref().map_or(1, |_| u128::from(LAST_PASS) + 1)
    }

    pub fn rarity(&self) -> u128 {
        self.model.as_ref().map_or(1, |model| model.rarity)
    }

    /// The pass, from 0, in which a game comes.
    pub fn pass_of(&self, game: u128, hand: &[i64], target: i64) -> u128 {
        let Some(model) = &self.model else { return 0 };
        let bits = mixed(mixed(game as u64 ^ model.key) ^ (game >> 64) as u64);
        let luck = (bits >> 11) as f64 / (1u64 << 53) as f64;
        let chance = model.chance(&looks(hand, target));
        let is_taken = |pass: &u32| luck < chance * f64::from(1 << pass);
        (0..LAST_PASS).find(is_taken).unwrap_or(LAST_PASS).into()
    }
}

impl Model {
    /// The chance of a place in the first pass.
    fn chance(&self, looks: &[f64; FEATURES]) -> f64 {
        let chance = libm::exp(self.regression.log_odds(looks) - self.sure);
        chance.clamp(1.0 / f64::from(1 << LAST_PASS), 1.0)
    }
}

/// The looks of some games, each with whether it is solvable. Those of an unwanted grade are left out.
fn trial(
    plan: &Plan,
    size: usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<([f64; FEATURES], bool)>, Limit> {
    // One proof for a larger hand can take seconds, and the first row must not wait for hundreds.
    let most = match size {
        ..=4 => 16_384,
        5 => 4096,
        6 => 2048,
        7 => 256,
        _ => 0,
    };
    let order = Order::new(plan.games.count(size), random);
    // A game of an unwanted grade is no example, but it takes work too.
    let example = |(hand, target): &(Vec<i64>, i64)| {
        Meter::new(budget).check()?;
        let puzzle = plan.puzzle(hand, *target);
        let (is_solvable, mut work) = settle(&puzzle, budget)?;
        if is_solvable && let Some(wanted) = plan.options.grade {
            work += effort::to_grade(size, puzzle.rules());
            if Weighed::of(&puzzle, budget)?.is_none_or(|weighed| weighed.grade != wanted) {
                return Ok((None, work));
            }
        }
        Ok((Some((looks(hand, *target), is_solvable)), work))
    };
    // The pool may be unable to deal most of the games that are numbered.
    let positions = 0..order.len.min(Patience::FIRST.into());
    let mut games =
        positions.filter_map(|position| plan.games.nth(size, order.at(position))).take(most);
    let (mut examples, mut patience) = (Vec::new(), Patience::default());
    loop {
        let batch: Vec<_> = games.by_ref().take(BATCH).collect();
        for found in batch.par_iter().map(example).collect::<Vec<Result<_, Limit>>>() {
            let (found, work) = found?;
            examples.extend(found);
            patience.spend(1, work);
        }
        let solvable = examples.iter().filter(|(_, is_solvable)| *is_solvable).count();
        let scarcer = solvable.min(examples.len() - solvable);
        if batch.is_empty() || scarcer >= ENOUGH || scarcer == 0 && patience.has_run_out() {
            return Ok(examples);
        }
    }
}

/// What can be seen of a game without working anything out.
fn looks(hand: &[i64], target: i64) -> [f64; FEATURES] {
    let mut hand = SmallVec::<[i64; 8]>::from_slice(hand);
    hand.sort_unstable_by(|a, b| b.cmp(a));
    let log = |value: f64| libm::log(value.abs().max(1.0));
    let logs = || hand.iter().map(|&number| log(number as f64));
    let count =
        |test: &dyn Fn(i64) -> bool| hand.iter().filter(|&&number| test(number)).count() as f64;
    let goal = target as f64;
    let sum: f64 = hand.iter().map(|&number| number as f64).sum();
    let nearest = hand.iter().map(|number| number.abs_diff(target)).min().unwrap_or(0);
    let closest_pair = hand.windows(2).map(|pair| pair[0].abs_diff(pair[1])).min().unwrap_or(0);
    let odd = count(&|number| number % 2 != 0);
    [
        log(goal),
        logs().sum::<f64>() - log(goal),
        log(sum) - log(goal),
        log(hand[0] as f64),
        log(hand[1.min(hand.len() - 1)] as f64),
        log(hand[hand.len().saturating_sub(2)] as f64),
        log(hand[hand.len() - 1] as f64),
        log(nearest as f64 + 1.0),
        log(closest_pair as f64 + 1.0),
        hand.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64,
        count(&|number| number == 1),
        count(&|number| number > 1 && target % number == 0),
        count(&|number| number % 5 == 0),
        odd,
        f64::from(target % 2 != 0),
        // Adding and subtracting all the numbers can only give a target of their sum's parity.
        f64::from((odd as i64 % 2 != 0) == (target % 2 != 0)),
    ]
}
