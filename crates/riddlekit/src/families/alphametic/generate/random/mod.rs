//! Puzzles in random letters. [`plant`] deals true sums, and those with one solution are kept.
//!
//! Tries come in batches, each with its own seed, and their results are taken in order. So neither
//! the threads nor how far the work runs ahead changes a set, or where it ends.

mod plant;

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::plant::{Pattern, Planter};
use super::judge::{WORK_OF_A_GRADE, WORK_OF_A_SOLUTION, checked_grade};
use super::{GenerateOptions, Generated, Operation};
use crate::alphametic::{Puzzle, Report, Solution, solve_twice};
use crate::base::budget::Meter;
use crate::base::patience::Patience;
use crate::base::random::Random;
use crate::base::selection::Fingerprint;
use crate::base::stream::{Kind, Source, Stream};
use crate::{Budget, InputError, Limit, Status};

const TRIES_A_BATCH: usize = 32;

/// The most batches, and the most grades, that are worked on together.
const WAVE: usize = 256;

/// A set ends after this much work with no new puzzle: a second or so. A try counts as 1.
const MOST_IDLE_WORK: u64 = 1 << 20;
const WORK_OF_A_SUM: u64 = 10;
const WORK_OF_A_PRODUCT: u64 = 50;
const WORK_OF_A_FINGERPRINT: u64 = 30;

/// Puzzles of other splits and shards are remembered only in a set this small, to see it run out.
const MOST_STRANGERS: usize = 1 << 18;

/// A model is given up after this many swaps that make no decoy.
const MOST_SWAPS: usize = 32;

pub fn stream(options: &GenerateOptions) -> Result<Stream<Generated>, InputError> {
    let deal = Arc::new(Deal { planter: Planter::new(options)?, options: options.clone() });
    Stream::new(&options.selection, |kind, seed| {
        Box::new(Dealer {
            deal: deal.clone(),
            kind,
            seeds: Random::new(seed),
            wave_size: 1,
            seen: FxHashSet::default(),
            idle_work: 0,
            strangers: 0,
            other_grades: 0,
            idle_tries: 0,
            patience: Patience::default(),
            candidates: VecDeque::new(),
            rows: VecDeque::new(),
        })
    })
}

struct Deal {
    planter: Planter,
    options: GenerateOptions,
}

/// A puzzle of the right kind, which may have come before or be of another grade.
struct Candidate {
    puzzle: Puzzle,
    fingerprint: Fingerprint,
    /// The solvable puzzle that a decoy was made from, or else the puzzle itself.
    model: Puzzle,
    solution: Solution,
}

#[derive(Default)]
struct Batch {
    candidates: Vec<Candidate>,
    work: u64,
}

impl Deal {
    fn batch(&self, kind: Kind, seed: u64, budget: &Budget) -> Result<Batch, Limit> {
        Meter::new(budget).check()?;
        let (mut random, mut batch) = (Random::new(seed), Batch::default());
        for _ in 0..TRIES_A_BATCH {
            batch.work += *self.options.addends.end() as u64 / 2;
            let Some(pattern) = self.planter.plant(&mut random) else { continue };
            let mut test = |pattern: &Pattern, random: &mut Random| {
                let is_sum = self.options.operation == Operation::Sum;
                batch.work += if is_sum { WORK_OF_A_SUM } else { WORK_OF_A_PRODUCT };
                self.solved(pattern, random, budget)
            };
            let (model, mut report) = test(&pattern, &mut random)?;
            let Some(solution) = report.solutions.pop().filter(|_| report.found == 1) else {
                continue;
            };
            let mut puzzle = (kind == Kind::Solvable).then(|| model.clone());
            for _ in 0..MOST_SWAPS {
                if puzzle.is_some() {
                    break;
                }
                let Some(swapped) = pattern.swapped(&mut random) else { continue };
                let (decoy, report) = test(&self.planter.arranged(swapped), &mut random)?;
                puzzle = (report.found == 0).then_some(decoy);
            }
            if let Some(puzzle) = puzzle {
                batch.work += WORK_OF_A_FINGERPRINT;
                let fingerprint = puzzle.fingerprint();
                batch.candidates.push(Candidate { puzzle, fingerprint, model, solution });
            }
        }
        Ok(batch)
    }

    fn solved(
        &self,
        pattern: &Pattern,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(Puzzle, Report), Limit> {
        let text = self.planter.spelled(pattern, random);
        let puzzle =
            Puzzle::literal(&text, &self.options.rules).expect("a deal keeps to its rules");
        let report = solve_twice(&puzzle, budget);
        match report.status {
            Status::Incomplete(limit) => Err(limit),
            _ => Ok((puzzle, report)),
        }
    }

    /// The row, unless another grade is wanted. A decoy goes by the grade of its model.
    fn row(&self, candidate: Candidate, kind: Kind, budget: &Budget) -> Graded {
        let Candidate { puzzle, fingerprint, model, solution } = candidate;
        let (options, is_solvable) = (&self.options, kind == Kind::Solvable);
        let mut grade = None;
        if options.grade.is_some() || is_solvable && !options.ungraded {
            grade = checked_grade(&model, &solution, options.grade, &Meter::new(budget), budget)?;
        }
        Ok((options.grade.is_none() || grade.is_some()).then(|| Generated {
            puzzle,
            solution: is_solvable.then_some(solution),
            grade: grade.filter(|_| is_solvable),
            fingerprint: Some(fingerprint),
            entries: Vec::new(),
            may_be_unsolvable: options.selection.unsolvable > 0.0,
        }))
    }
}

type Graded = Result<Option<Generated>, Limit>;

struct Dealer {
    deal: Arc<Deal>,
    kind: Kind,
    seeds: Random,
    wave_size: usize,
    seen: FxHashSet<Fingerprint>,
    /// The work since the last new puzzle.
    idle_work: u64,
    /// How many new puzzles in a row were of another split or shard.
    strangers: u64,
    /// How many new puzzles in a row were of another grade.
    other_grades: u32,
    /// The tries since the last new puzzle.
    idle_tries: u64,
    /// It is spent on new puzzles that are of another grade, split or shard.
    patience: Patience,
    candidates: VecDeque<Candidate>,
    rows: VecDeque<Graded>,
}

impl Dealer {
    fn has_run_out(&self) -> bool {
        // By chance, a hundred times the usual wait would come once in e^100.
        self.idle_work > MOST_IDLE_WORK
            || self.strangers > 100 * self.deal.options.selection.rarity()
    }

    /// Deals some batches, and keeps their new puzzles.
    fn deal(&mut self, budget: &Budget) -> Result<(), Limit> {
        let (deal, inner) = (&*self.deal, budget.silent());
        Meter::new(budget).claim(4 * size_of::<Fingerprint>() * self.seen.len())?;
        let seeds: Vec<u64> = (0..self.wave_size).map(|_| self.seeds.seed()).collect();
        self.wave_size = WAVE.min(self.wave_size + self.wave_size.div_ceil(2));
        let batches: Vec<Batch> = seeds
            .into_par_iter()
            .map(|seed| deal.batch(self.kind, seed, &inner))
            .collect::<Result<_, _>>()?;
        for batch in batches {
            if self.has_run_out() {
                break;
            }
            self.idle_work += batch.work;
            self.idle_tries += TRIES_A_BATCH as u64;
            batch.candidates.into_iter().for_each(|candidate| self.admit(candidate));
        }
        Ok(())
    }

    fn admit(&mut self, candidate: Candidate) {
        let fingerprint = candidate.fingerprint;
        if self.seen.contains(&fingerprint) {
            return;
        }
        self.idle_work = 0;
        self.idle_tries = 0;
        let is_ours = self.deal.options.selection.takes(|| fingerprint);
        if is_ours || self.seen.len() < MOST_STRANGERS {
            self.seen.insert(fingerprint);
        }
        if is_ours {
            self.strangers = 0;
            self.candidates.push_back(candidate);
        } else {
            self.strangers += 1;
            self.patience.spend(1, WORK_OF_A_SOLUTION);
        }
    }

    fn grade(&mut self, wanted: u64, budget: &Budget) {
        let ahead = wanted.saturating_add(self.other_grades.into()).min(WAVE as u64) as usize;
        let wave: Vec<_> = self.candidates.drain(..ahead.min(self.candidates.len())).collect();
        let inner = budget.silent();
        let row = |candidate| self.deal.row(candidate, self.kind, &inner);
        self.rows = wave.into_par_iter().map(row).collect();
    }
}

impl Source<Generated> for Dealer {
    fn next(&mut self, wanted: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        while !self.patience.has_run_out() {
            match self.rows.pop_front().transpose()? {
                Some(Some(row)) => {
                    self.other_grades = 0;
                    self.patience.renew();
                    return Ok(Some(row));
                }
                Some(None) => {
                    self.other_grades += 1;
                    self.patience.spend(1, WORK_OF_A_GRADE);
                }
                None if !self.candidates.is_empty() => self.grade(wanted, budget),
                None if self.has_run_out() => break,
                None => self.deal(budget)?,
            }
        }
        Ok(None)
    }

    fn is_exhaustive(&self) -> bool {
        false
    }

    fn vain_tries(&self) -> Option<u64> {
        Some(self.patience.vain_tries().unwrap_or(self.idle_tries.max(self.strangers)))
    }

    fn advice(&self) -> Option<String> {
        Some(self.deal.options.advice())
    }
}
