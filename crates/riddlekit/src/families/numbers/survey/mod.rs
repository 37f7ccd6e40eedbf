//! Answers for a whole game at once.

mod hands;
mod sieve;

use std::ops::RangeInclusive;

use rayon::prelude::*;

use self::hands::{Cards, Stock};
use self::sieve::{Plan, Sieve};
use super::puzzle::check_size;
use super::search::exhaustive;
use super::{Game, Pool, Rules, digits, large};
use crate::base::bits;
use crate::base::budget::Meter;
use crate::{Budget, InputError, Limit, Number, Status};

const MOST_HANDS: u64 = 100_000_000;

/// The most numbers in a pool, and the most targets.
const LONGEST_RANGE: u64 = 1_000_000;

/// What a target takes while it is searched for.
const BYTES_A_TARGET: usize = 100;

/// A hand that needs no search is so quick that threads would queue to report each one.
const HANDS_A_REPORT: usize = 64;

/// Which games to survey: every hand of a size from a pool, each with every target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deal {
    /// What the hands are dealt from.
    pub pool: Pool,
    /// How many of Countdown's 25, 50, 75 and 100 a hand has, or `None` for any number.
    pub large: Option<RangeInclusive<usize>>,
    /// How many numbers a hand has.
    pub size: usize,
    /// The targets.
    pub targets: RangeInclusive<i64>,
}

impl From<Game> for Deal {
    fn from(game: Game) -> Self {
        Self { pool: game.pool(), large: None, size: game.size(), targets: game.targets() }
    }
}

impl Deal {
    /// Every hand, in dictionary order.
    fn hands<'a>(&'a self, stock: &'a Stock) -> impl Iterator<Item = Cards> {
        let is_dealt =
            |hand: &Cards| large::admits(&self.large, hand.iter().map(|&card| stock.number(card)));
        stock.hands(self.size).filter(is_dealt)
    }
}

/// Which games of a deal can be solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// [`Status::Solved`] once every game is settled, however many can be solved.
    pub status: Status,
    deal: Deal,
    stock: Stock,
    hands: u64,
    by_hand: Vec<u32>,
    by_target: Vec<u64>,
}

impl Survey {
    /// The hands in the deal. A hand is a multiset: its order does not count.
    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// The games in the deal: hands times targets.
    pub fn games(&self) -> u64 {
        self.hands * self.by_target.len() as u64
    }

    /// The hands that were settled: all of them, or the first ones if the survey was stopped.
    /// The figures below cover these hands only.
    pub fn settled(&self) -> u64 {
        self.by_hand.len() as u64
    }

    /// The games that can be solved.
    pub fn solvable(&self) -> u64 {
        self.by_target.iter().sum()
    }

    /// Each target, with the number of hands that make it.
    pub fn by_target(&self) -> impl Iterator<Item = (i64, u64)> {
        self.deal.targets.clone().zip(self.by_target.iter().copied())
    }

    /// Each hand in dictionary order, with the number of targets that it makes.
    pub fn by_hand(&self) -> impl Iterator<Item = (Vec<i64>, u64)> {
        let numbers = |hand: Cards| hand.iter().map(|&card| self.stock.number(card)).collect();
        let counts = self.by_hand.iter().map(|&count| count.into());
        self.deal.hands(&self.stock).map(numbers).zip(counts)
    }
}

/// Settles every game of a deal. A deal that is empty, or has over 100 million hands, is an error.
///
/// ```
/// use riddlekit::numbers::{Game, survey};
///
/// let game = Game::TwentyFour;
/// let found = survey(&game.into(), game.rules(), &Default::default())?;
/// assert_eq!((found.hands(), found.solvable()), (1820, 1362));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn survey(deal: &Deal, rules: Rules, budget: &Budget) -> Result<Survey, InputError> {
    check_size(deal.size)?;
    if rules.in_order {
        return Err(InputError::new("the hands of a survey have no order").about("in_order"));
    }
    let targets = length(&deal.targets, "the targets")?;
    if let Pool::Range(range) = &deal.pool {
        length(range, "the pool")?;
    }
    let stock = Stock(deal.pool.stock(deal.size).collect());
    large::check(&deal.large, &deal.pool, &(deal.size..=deal.size))?;
    let hands = match deal.large {
        Some(_) => deal.hands(&stock).count() as u64,
        None => stock.count(deal.size),
    };
    if hands == 0 {
        return Err(InputError::new(format!("the pool has fewer than {} numbers", deal.size)));
    }
    if hands > MOST_HANDS {
        let message = "that is over 100 million hands: choose a smaller pool or size";
        return Err(InputError::new(message));
    }
    let (by_hand, by_target) = (Vec::new(), vec![0; targets]);
    let mut survey = Survey {
        deal: deal.clone(),
        stock: stock.clone(),
        hands,
        status: Status::Solved,
        by_hand,
        by_target,
    };
    survey.status = settle(&mut survey, &stock, rules, budget)
        .map_or_else(Status::Incomplete, |()| Status::Solved);
    Ok(survey)
}

pub(super) fn length(range: &RangeInclusive<i64>, what: &str) -> Result<usize, InputError> {
    let gap = range.end().abs_diff(*range.start());
    if range.is_empty() || gap >= LONGEST_RANGE {
        return Err(InputError::new(format!("{what} must span 1 to {LONGEST_RANGE} numbers")));
    }
    Ok(gap as usize + 1)
}

fn settle(survey: &mut Survey, stock: &Stock, rules: Rules, budget: &Budget) -> Result<(), Limit> {
    let (deal, meter) = (survey.deal.clone(), Meter::new(budget));
    let plan = Plan::new(&deal, stock, survey.hands).filter(|_| !rules.are_for_digits());
    let sieve = match plan.map(|plan| Sieve::new(plan, stock, rules, &meter)) {
        // Without room for shared tables, each hand can still be searched by itself.
        None | Some(Err(Limit::Memory)) => None,
        Some(sieve) => Some(sieve?),
    };
    let judge = Judge { deal: &deal, stock, rules, sieve, budget: budget.silent() };
    let (meter, mut hands) = (Meter::new(budget), deal.hands(stock));
    let tally = meter.tally("surveying hands", survey.hands as usize);
    // A round is large enough to keep the threads busy, and small enough to hold its results.
    let room = budget.memory().unwrap_or(u64::MAX).min(256_000_000) as usize / 16;
    let round = (room / survey.by_target.len()).max(2 * rayon::current_num_threads()).min(8192);
    let words = bits::words_for(survey.by_target.len() as u64 - 1);
    let report_every =
        if judge.sieve.as_ref().is_some_and(Sieve::is_complete) { HANDS_A_REPORT } else { 1 };
    loop {
        let hands: Vec<Cards> = hands.by_ref().take(round).collect();
        if hands.is_empty() {
            return Ok(());
        }
        meter.claim(8 * hands.len())?;
        let mut sets = vec![0; hands.len() * words];
        let judged = |(index, (hand, missed)): (usize, (&Cards, &mut [u64]))| {
            let result = meter.check().and_then(|()| judge.mark_missed(hand, missed));
            tally.count(usize::from(index.is_multiple_of(report_every)) * report_every, result)
        };
        let jobs = hands.par_iter().zip(sets.par_chunks_exact_mut(words)).enumerate();
        let results: Vec<_> = jobs.with_max_len(16).map(judged).collect();
        let (mut settled, mut misses) = (0, vec![0; survey.by_target.len()]);
        let outcome = sets.chunks_exact(words).zip(results).try_for_each(|(missed, result)| {
            result?;
            bits::members(missed).for_each(|index| misses[index as usize] += 1);
            survey.by_hand.push((misses.len() - bits::count(missed)) as u32);
            settled += 1;
            Ok(())
        });
        survey
            .by_target
            .iter_mut()
            .zip(misses)
            .for_each(|(hands, missed)| *hands += settled - missed);
        outcome?;
    }
}

struct Judge<'a> {
    deal: &'a Deal,
    stock: &'a Stock,
    rules: Rules,
    sieve: Option<Sieve<'a>>,
    budget: Budget,
}

impl Judge<'_> {
    /// Marks the targets that a hand cannot make, by their distance from the first one.
    fn mark_missed(&self, hand: &[u32], missed: &mut [u64]) -> Result<(), Limit> {
        let (first, last) = (*self.deal.targets.start(), *self.deal.targets.end());
        let mut open = Vec::new();
        match &self.sieve {
            None => open.extend(first..=last),
            Some(sieve) => {
                open.extend(first..=0);
                let mut unreached = sieve.unreached(hand);
                // A shift reads one word ahead.
                unreached.push(0);
                if !sieve.is_complete() {
                    bits::members(&unreached).for_each(|target| open.push(target as i64));
                } else if first < 0 {
                    bits::insert_raised(missed, &unreached, first.unsigned_abs());
                } else {
                    bits::insert_lowered(missed, &unreached, first as u64);
                }
            }
        }
        if !open.is_empty() {
            for (target, _) in open.iter().zip(self.search(hand, &open)?).filter(|(_, made)| !made)
            {
                bits::insert(missed, target.abs_diff(first));
            }
        }
        Ok(())
    }

    /// For each of some targets, in rising order, whether a hand makes it.
    fn search(&self, hand: &[u32], targets: &[i64]) -> Result<Vec<bool>, Limit> {
        let sharers = rayon::current_num_threads();
        Meter::new(&self.budget).claim(sharers * targets.len() * BYTES_A_TARGET)?;
        let numbers: Vec<Number> =
            hand.iter().map(|&card| self.stock.number(card).into()).collect();
        let targets: Vec<Number> = targets.iter().map(|&target| target.into()).collect();
        let reachable =
            if self.rules.are_for_digits() { digits::reachable } else { exhaustive::reachable };
        reachable(&numbers, &targets, self.rules, &self.budget)
    }
}
