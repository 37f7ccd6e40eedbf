//! Walking through the games of each size in a seeded order, and taking turns between the sizes.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rayon::prelude::*;

use super::disguise::Disguise;
use super::games::Games;
use super::label::{Label, label};
use super::order::Order;
use super::{GenerateOptions, Generated, effort};
use crate::base::budget::Meter;
use crate::base::patience::{Patience, advice};
use crate::base::random::Random;
use crate::base::stream::{Kind, Source};
use crate::numbers::Puzzle;
use crate::{Budget, Grade, Limit, Number, Selection};

/// A size gives up its turn after this many games without a fit one.
const LONGEST_TURN: u128 = 2000;

/// A size that gave up sits out this many puzzles, and twice as many each time that it does so again.
const FIRST_REST: u64 = 32;

/// The most games that are judged together. It bounds the memory, and how long the threads run ahead.
const MOST_AHEAD: u128 = 4096;

/// What all the lanes of a set have in common.
pub struct Plan {
    pub options: GenerateOptions,
    pub games: Games,
    /// The selection, less a split that the targets of `games` have made already.
    pub by_puzzle: Selection,
}

impl Plan {
    pub fn puzzle(&self, hand: &[i64], target: i64) -> Puzzle {
        let hand = hand.iter().copied().map(Number::from).collect();
        Puzzle::new(hand, target.into(), self.options.rules).expect("the sizes were checked")
    }
}

pub struct Lanes {
    plan: Arc<Plan>,
    lanes: Vec<Lane>,
    random: Random,
    made: u64,
    /// Whether the lanes are of unsolvable games, and have yet to learn what solvable ones look like.
    needs_disguises: bool,
    kind: Kind,
    search: Search,
}

/// The search for the next puzzle, which all the lanes share.
#[derive(Default)]
struct Search {
    patience: Patience,
    /// The grades of the puzzles that were passed over for their grade.
    other_grades: BTreeSet<Grade>,
    /// Once patience has run out, each lane may still do this much work, so that a dear size does
    /// not hide the puzzles of a cheap one.
    share: u64,
}

impl Lanes {
    pub fn new(plan: Arc<Plan>, kind: Kind, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let lane = |size| Lane {
            size,
            kind,
            order: Order::new(plan.games.count(size), &mut random),
            disguise: Disguise::default(),
            passed: 0,
            judged: 0,
            found: VecDeque::new(),
            fits: 0,
            misses: 0,
            rests_until: 0,
            vain_work: 0,
        };
        let lanes = plan.options.sizes.clone().map(lane).collect();
        let needs_disguises = kind == Kind::Unsolvable;
        Self { plan, lanes, random, made: 0, needs_disguises, kind, search: Search::default() }
    }
}

impl Source<Generated> for Lanes {
    /// Each size is as likely as the next, unless its fit games are used up or very rare.
    fn next(&mut self, wanted: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let (inner, share) = (budget.silent(), wanted.div_ceil(self.lanes.len().max(1) as u64));
        if std::mem::take(&mut self.needs_disguises) {
            for lane in &mut self.lanes {
                lane.disguise = Disguise::learn(&self.plan, lane.size, &mut self.random, &inner)?;
                // A size that solvable rows do not have would give the label away, so it comes last.
                if lane.disguise.is_hopeless {
                    lane.rests_until = u64::MAX / 2;
                }
            }
        }
        self.search.share = self.search.patience.allowance() / self.lanes.len().max(1) as u64;
        self.lanes.iter_mut().for_each(|lane| lane.vain_work = 0);
        loop {
            self.lanes.retain(|lane| lane.passed < lane.end());
            let willing = self.lanes.iter().filter(|lane| !lane.is_tired(&self.search));
            let Some(soonest) = willing.map(|lane| lane.rests_until).min() else {
                return Ok(None);
            };
            let is_ready = |lane: &Lane| {
                lane.rests_until <= soonest.max(self.made) && !lane.is_tired(&self.search)
            };
            let pick = self.random.below(self.lanes.iter().filter(|lane| is_ready(lane)).count());
            let mut ready = self.lanes.iter_mut().filter(|lane| is_ready(lane));
            let lane = ready.nth(pick).expect("the pick is among the lanes that are ready");
            if let Some(row) = lane.turn(&self.plan, &mut self.search, share, &inner)? {
                self.search.patience.renew();
                (lane.misses, self.made) = (0, self.made + 1);
                return Ok(Some(row));
            }
            lane.rests_until = lane.rests_until.max(self.made) + (FIRST_REST << lane.misses);
            lane.misses = (lane.misses + 1).min(20);
            Meter::new(budget).report("looking for such a puzzle", lane.passed as u64, lane.len());
        }
    }

    fn is_exhaustive(&self) -> bool {
        self.lanes.is_empty()
    }

    fn vain_tries(&self) -> Option<u64> {
        self.search.patience.vain_tries().filter(|_| !self.is_exhaustive())
    }

    fn advice(&self) -> Option<String> {
        let change = match self.kind {
            Kind::Solvable => "allow more operations, other numbers or other targets",
            Kind::Unsolvable => "allow fewer numbers, fewer operations or larger targets",
        };
        let other_grades = self.search.other_grades.iter().copied();
        Some(advice(other_grades, &self.plan.options.selection, change))
    }
}

/// The games of one size. What a turn gives depends on `passed` alone; `judged` runs ahead of it
/// by as much as suits the threads.
struct Lane {
    size: usize,
    kind: Kind,
    order: Order,
    disguise: Disguise,
    passed: u128,
    judged: u128,
    /// What the solver said of the games between those two, with their positions.
    found: VecDeque<(u128, Result<Label, Limit>)>,
    fits: u128,
    misses: u32,
    rests_until: u64,
    /// Its work since the last puzzle of any lane.
    vain_work: u64,
}

impl Lane {
    /// The positions run through the order once for each pass of the disguise.
    fn end(&self) -> u128 {
        self.order.len.saturating_mul(self.disguise.passes())
    }

    fn len(&self) -> u64 {
        self.end().try_into().unwrap_or(u64::MAX)
    }

    fn is_tired(&self, search: &Search) -> bool {
        search.patience.has_run_out() && self.vain_work > search.share
    }

    fn turn(
        &mut self,
        plan: &Plan,
        search: &mut Search,
        wanted: u64,
        budget: &Budget,
    ) -> Result<Option<Generated>, Limit> {
        let length = LONGEST_TURN * u128::from(plan.by_puzzle.rarity()) * self.disguise.rarity();
        let end = self.end().min(self.passed.saturating_add(length));
        while self.passed < end && !self.is_tired(search) {
            if self.judged == self.passed {
                self.judge_more(plan, wanted, budget);
            }
            let is_next = self.found.front().is_some_and(|&(position, _)| position == self.passed);
            let judged = is_next.then(|| self.found.pop_front()).flatten();
            self.passed += 1;
            let work = match judged.map(|(_, label)| label).transpose()? {
                Some(Label::Fit(row)) => return Ok(Some(*row)),
                Some(Label::Unfit { work, grade }) => {
                    search.other_grades.extend(grade);
                    work
                }
                None => effort::GLANCE,
            };
            search.patience.spend(1, work);
            self.vain_work = self.vain_work.saturating_add(work);
        }
        Ok(None)
    }

    fn judge_more(&mut self, plan: &Plan, wanted: u64, budget: &Budget) {
        let judge = |position| Some((position, self.judge(plan, position, budget).transpose()?));
        // Half of what should be needed, so that little is judged in vain; and no more than has
        // been judged so far, so that the first puzzles come at once.
        let needed = (self.judged / (self.fits + 1) + 1).saturating_mul(wanted.into()) / 2;
        let ahead = needed.min(self.judged).clamp(1, MOST_AHEAD).min(self.end() - self.judged);
        if ahead == 1 || rayon::current_num_threads() == 1 {
            let found = judge(self.judged);
            self.found.extend(found);
            self.judged += 1;
        } else {
            let offsets = (0..ahead as u32).into_par_iter().with_max_len(32);
            let found: Vec<_> =
                offsets.filter_map(|offset| judge(self.judged + u128::from(offset))).collect();
            self.found.extend(found);
            self.judged += ahead;
        }
        let fits = self.found.iter().filter(|(_, label)| matches!(label, Ok(Label::Fit(_))));
        self.fits += fits.count() as u128;
    }

    fn judge(&self, plan: &Plan, position: u128, budget: &Budget) -> Result<Option<Label>, Limit> {
        Meter::new(budget).check()?;
        let game = self.order.at(position % self.order.len);
        let Some((mut hand, target)) = plan.games.nth(self.size, game) else { return Ok(None) };
        if self.disguise.pass_of(game, &hand, target) != position / self.order.len {
            return Ok(None);
        }
        // Sorted hands would teach a model an order that real ones do not have.
        if !plan.options.rules.in_order {
            Random::new(game as u64).shuffle(&mut hand);
        }
        let puzzle = plan.puzzle(&hand, target);
        if !plan.by_puzzle.takes(|| puzzle.split_fingerprint()) {
            return Ok(None);
        }
        label(puzzle, self.kind, &plan.options, budget).map(Some)
    }
}
