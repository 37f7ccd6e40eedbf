//! The search for products, powers, systems, hidden digits and conditions. It follows a [`Plan`].

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::driver::{Engine, Halt, Pace, Stretch, Visit, deliver};
use super::int::Int;
use super::memo::{Cuts, Memo};
use super::model::Model;
use super::plan::{Level, Plan};
use super::sifted::Sifted;
use super::state::State;
use super::{order, planner, table};
use crate::Limit;
use crate::alphametic::value::{self, Truth};

/// A test's table is made at once if it takes a look at no more than this many numbers.
const SMALL_TABLE: u64 = 1500;

/// The same for a puzzle with no equation and no smaller table to start from.
const FIRST_TABLE: u64 = 250_000;

/// Cutting a search into parts costs a good share of this much work.
const NOT_WORTH_SHARING: f64 = 150_000.0;

pub struct General<'a, T> {
    model: Model<'a, T>,
    plan: Plan<'a, T>,
    cuts: Cuts,
    /// A walk borrows one, and leaves it for the next.
    memos: Mutex<Vec<Memo>>,
    /// If this is there, only better and better solutions are sought, and none is visited.
    record: Option<Mutex<Record<T>>>,
    /// The search for the puzzle's one sum, which takes over if it promises to be quicker.
    sum: Option<Sifted<'a>>,
    follows_sum: bool,
    /// The work that tuning expects.
    estimate: Option<f64>,
}

/// The best solution so far.
#[derive(Default)]
struct Record<T> {
    /// How far the objective must be above the model's 0 to beat it.
    bar: T,
    digits: Option<Vec<u8>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a, T: Int> General<'a, T> {
    pub fn new(
        mut model: Model<'a, T>,
        sum: Option<Sifted<'a>>,
        pace: &mut Pace,
    ) -> Result<Self, Halt> {
        table::tabulate(&mut model, SMALL_TABLE, pace)?;
        if !model.rules.iter().any(|rule| rule.is_equation() || rule.table.is_some()) {
            table::tabulate(&mut model, FIRST_TABLE, pace)?;
        }
        // Bounds on an objective gain most from its heaviest unknowns.
        let mut heaviest: Vec<_> =
            model.objective.iter().flat_map(|objective| model.members(objective.rule)).collect();
        heaviest.sort_by_key(|member| Reverse(member.reach));
        let preferred: Vec<_> = heaviest.iter().map(|member| member.unknown).collect();
        let plan = planner::plan(&model, &preferred);
        Ok(Self {
            model,
            plan,
            cuts: Cuts::default(),
            memos: Mutex::default(),
            record: None,
            sum,
            follows_sum: false,
            estimate: None,
        })
    }

    /// Makes the search a branch and bound. The objective's target must be `NotNegative`.
    pub fn seek_record(&mut self) {
        self.record = Some(Mutex::default());
    }

    pub fn into_record(self) -> Option<Vec<u8>> {
        lock(self.record.as_ref()?).digits.take()
    }
}

impl<T: Int> Engine for General<'_, T> {
    const LARGE: u64 = 30_000;

    fn unknowns(&self) -> usize {
        self.plan.levels.len()
    }

    /// Tuning builds the tries again, so it cannot pay before the search has cost as much.
    fn allowance(&self) -> u64 {
        // A search for a record keeps its bar, and tuning is misled until that is near the best.
        let tries = if self.record.is_some() { 16 } else { 1 };
        let least = tries * Self::LARGE + 8 * self.plan.nodes.len() as u64;
        self.estimate.map_or(least, |work| least.max((3.0 * work) as u64))
    }

    fn looks_small(&self) -> bool {
        self.estimate.is_some_and(|work| work < NOT_WORTH_SHARING)
    }

    fn walk(&self, stretch: Stretch, pace: &mut Pace, visit: &mut Visit) -> Result<(), Halt> {
        if let Some(sum) = self.sum.as_ref().filter(|_| self.follows_sum) {
            return sum.walk(stretch, pace, visit);
        }
        let state = State::new(&self.model, &self.plan);
        let memo = lock(&self.memos).pop();
        let mut walk = Walk {
            search: self,
            state,
            stretch,
            pace,
            visit,
            memo,
            bar: T::default(),
            has_record: false,
            found: 0,
        };
        if let Some(record) = &self.record {
            walk.raise_bar(lock(record).bar.clone());
        }
        let is_open = walk.state.passes(&self.plan.checks[..self.plan.opening_checks]);
        let result = if is_open { walk.descend(0) } else { Ok(()) };
        lock(&self.memos).extend(walk.memo);
        result
    }

    fn tune(&mut self, pace: &mut Pace) -> Result<(), Halt> {
        if let Some((record, objective)) = self.record.as_ref().zip(self.model.objective.as_ref()) {
            // The estimates should see the bound that the first try reached.
            let bar = std::mem::take(&mut lock(record).bar);
            self.model.slots[objective.rule].iter_mut().for_each(|end| *end -= bar.clone());
        }
        let (plan, cost) = order::best_plan(&mut self.model, &self.plan, pace)?;
        self.cuts = Cuts::of(&self.model, &plan);
        self.plan = plan;
        self.estimate = Some(cost);
        if let Some(sum) = &mut self.sum {
            self.follows_sum = sum.costs_less_than(cost, pace)?;
        }
        Ok(())
    }
}

struct Walk<'a, 'b, 'c, T> {
    search: &'a General<'a, T>,
    state: State<'a, T>,
    stretch: Stretch<'a>,
    pace: &'a mut Pace<'b>,
    visit: &'a mut Visit<'c>,
    memo: Option<Memo>,
    /// What has been taken off the objective's slot, so that only better solutions reach 0.
    bar: T,
    /// Whether the walk is on its way back from a new record.
    has_record: bool,
    found: u64,
}

impl<T: Int> Walk<'_, '_, '_, T> {
    #[inline(always)]
    fn descend(&mut self, depth: usize) -> Result<(), Halt> {
        if depth == self.stretch.to {
            return self.arrive();
        }
        // Most nodes have no candidate, and end here without a call.
        let level = &self.search.plan.levels[depth];
        let candidates = self.state.candidates(level) & self.stretch.admits(depth, level.unknown);
        if candidates == 0 {
            self.pace.work += self.state.cost(level, 0);
            Ok(())
        } else if self.search.cuts.has(depth) {
            self.recall_or_expand(depth, level, candidates)
        } else {
            self.expand(depth, level, candidates)
        }
    }

    fn expand(&mut self, depth: usize, level: &Level<T>, mut candidates: u64) -> Result<(), Halt> {
        self.pace.spend(self.state.cost(level, candidates))?;
        let next =
            |digits: u64| if level.falls { digits.ilog2() } else { digits.trailing_zeros() } as u8;
        let (checks, mut digit) = (self.search.plan.checks(level), next(candidates));
        self.state.place(level.unknown, digit);
        loop {
            if self.state.passes(checks) {
                self.state.follow(level);
                self.descend(depth + 1)?;
                if self.has_record && self.ends_in_a_tie(depth) {
                    break;
                }
            }
            candidates ^= 1 << digit;
            if candidates == 0 {
                break;
            }
            digit = next(candidates);
            self.state.slide(level.unknown, digit);
        }
        self.state.lift(level.unknown);
        Ok(())
    }

    #[inline(never)]
    fn recall_or_expand(
        &mut self,
        depth: usize,
        level: &Level<T>,
        candidates: u64,
    ) -> Result<(), Halt> {
        let search = self.search;
        let is_whole = depth >= self.stretch.from && self.stretch.to == search.unknowns();
        let memo = self.memo.get_or_insert_with(|| Memo::new(self.pace));
        let key = is_whole.then(|| memo.key(&search.cuts, depth, &search.model, &self.state));
        let Some(key) = key.flatten() else { return self.expand(depth, level, candidates) };
        let counts_only = self.pace.counts_only && search.record.is_none();
        if let Some(count) = memo.recall(&key, counts_only) {
            self.found = self.found.checked_add(count).ok_or(Halt::Limit(Limit::Size))?;
            self.pace.counted += count;
            return self.pace.spend(4);
        }
        let (before, work) = (self.found, self.pace.work);
        self.expand(depth, level, candidates)?;
        if let Some(memo) = &mut self.memo {
            memo.excuse(depth, self.pace.work - work);
            if counts_only || self.found == before {
                memo.keep(key, self.found - before);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn arrive(&mut self) -> Result<(), Halt> {
        let (search, digits) = (self.search, &self.state.digits);
        if self.stretch.to < search.unknowns() {
            return deliver(digits, self.visit);
        }
        // A check lets through what it cannot decide, in case another rule refutes it.
        if search.model.has_doubts && value::all_hold(search.model.problem, digits) != Truth::True {
            self.pace.undecided = true;
            return Ok(());
        }
        self.found = self.found.checked_add(1).ok_or(Halt::Limit(Limit::Size))?;
        let Some((record, objective)) = search.record.as_ref().zip(search.model.objective.as_ref())
        else {
            return deliver(digits, self.visit);
        };
        let bar = self.bar.clone() + self.state.value(objective.rule) + T::of(1);
        let mut record = lock(record);
        if bar > record.bar {
            *record = Record { bar, digits: Some(digits.clone()) };
        }
        self.raise_bar(record.bar.clone());
        self.has_record = true;
        Ok(())
    }

    /// Whether the objective is settled above this depth, so that no other digit here can beat the
    /// record.
    #[cold]
    fn ends_in_a_tie(&mut self, depth: usize) -> bool {
        let (model, unknown) = (&self.search.model, self.search.plan.levels[depth].unknown);
        let mut members =
            model.objective.iter().flat_map(|objective| model.members(objective.rule));
        self.has_record = members.all(|member| member.unknown != unknown);
        self.has_record
    }

    fn raise_bar(&mut self, bar: T) {
        if let Some(objective) = &self.search.model.objective {
            self.state.raise(objective.rule, self.bar.clone() - bar.clone());
            self.bar = bar;
        }
    }
}
