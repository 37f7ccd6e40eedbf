//! The order of the work. Walks take turns of bounded length, on all threads, and their puzzles are
//! handed over in an order that does not depend on the threads.

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Generated;
use super::cursor::{Cursor, partners};
use super::judge::{Effort, Judge};
use super::pool::Pool;
use crate::base::budget::Meter;
use crate::base::patience::Patience;
use crate::base::random::Random;
use crate::base::selection::Fingerprint;
use crate::base::stream::{Kind, Source};
use crate::{Budget, Limit};

/// How many walks take their turns together. It must not depend on the threads.
const WAVE: usize = 512;

/// The most steps and puzzles in a turn of the full list, which bound its delay and its memory.
const FULL_TURN: (usize, usize) = (4096, 64);

/// A sample takes one puzzle from each total in turn, so that its puzzles are unlike.
const SAMPLE_TURN: (usize, usize) = (1024, 1);

/// About this many steps of a walk take a microsecond.
const STEPS_A_MICROSECOND: usize = 8;

type Walk = (Cursor, Arc<[usize]>);

/// Every puzzle, roughly by total and then by first addend in the list's order. It gives up only on
/// a grade of which none turns up.
pub struct FullList {
    pool: Arc<Pool>,
    waiting: Box<dyn Iterator<Item = Walk> + Send + Sync>,
    wave: Vec<Walk>,
    found: Found,
    /// `None` once nothing may stop the list.
    patience: Option<Patience>,
}

impl FullList {
    pub fn new(pool: Arc<Pool>) -> Self {
        let shared = pool.clone();
        let waiting = (0..pool.entries.len()).flat_map(move |total| {
            let partners: Arc<[usize]> = partners(&shared, total).into();
            let count = partners.len();
            Cursor::all(&shared, total)
                .flat_map(move |cursor| cursor.pieces(count))
                .map(move |piece| (piece, partners.clone()))
        });
        let patience = pool.options.grade.map(|_| Patience::default());
        Self { pool, waiting: Box::new(waiting), wave: Vec::new(), found: Found::new(), patience }
    }
}

impl Source<Generated> for FullList {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let (pool, wave) = (&*self.pool, &mut self.wave);
        while self.found.is_empty() {
            let (meter, inner) = (Meter::new(budget), budget.silent());
            wave.extend(self.waiting.by_ref().take(WAVE - wave.len()));
            let Some((first, _)) = wave.first() else { break };
            if self.patience.is_some_and(|patience| patience.has_run_out()) {
                break;
            }
            meter.report("trying totals", first.total as u64, pool.entries.len() as u64);
            let may_give_up = self.patience.is_some();
            let judge =
                || Judge::new(pool, Kind::Solvable, &inner, &meter).counting_work(may_give_up);
            let walks = wave.par_iter_mut().with_max_len(16);
            let turns = walks.map_init(judge, |judge, (cursor, partners)| {
                turn(pool, judge, &meter, cursor, partners, FULL_TURN)
            });
            let turns: Vec<Turn> = turns.collect();
            self.patience.iter_mut().for_each(|patience| charge(patience, &turns));
            self.found = in_order(turns);
            wave.retain(|(cursor, _)| !cursor.is_done());
        }
        self.patience.take_if(|_| !self.found.is_empty());
        self.found.pop_front().transpose()
    }

    fn is_exhaustive(&self) -> bool {
        self.wave.is_empty()
    }

    fn vain_tries(&self) -> Option<u64> {
        self.patience?.vain_tries().filter(|_| !self.is_exhaustive())
    }

    fn advice(&self) -> Option<String> {
        Some(self.pool.options.advice())
    }
}

/// The puzzles in a seeded order, without those that only rename the letters of an earlier one.
pub struct Sample {
    pool: Arc<Pool>,
    kind: Kind,
    grades: bool,
    walks: VecDeque<(Cursor, u64)>,
    wave_size: usize,
    found: Found,
    seen: FxHashSet<Fingerprint>,
    patience: Patience,
}

impl Sample {
    pub fn new(pool: Arc<Pool>, kind: Kind, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let cursors = (0..pool.entries.len()).flat_map(|total| Cursor::all(&pool, total));
        let mut walks: Vec<(Cursor, u64)> = cursors.map(|cursor| (cursor, random.seed())).collect();
        random.shuffle(&mut walks);
        Self {
            pool,
            kind,
            grades: true,
            walks: walks.into(),
            wave_size: 2,
            found: Found::new(),
            seen: FxHashSet::default(),
            patience: Patience::default(),
        }
    }

    /// The same puzzles, with no time spent on a grade that was not asked for.
    pub fn ungraded(self) -> Self {
        Self { grades: false, ..self }
    }

    /// Keeps a puzzle that was made elsewhere from coming again, and tells whether it is new.
    pub fn reserve(&mut self, row: &Generated, budget: &Budget) -> Result<bool, Limit> {
        Meter::new(budget).claim(3 * size_of::<Fingerprint>() * self.seen.len())?;
        Ok(row.fingerprint.is_none_or(|fingerprint| self.seen.insert(fingerprint)))
    }

    /// Each walk goes to the back of the queue after its turn, so the size of a wave changes nothing.
    fn take_turns(&mut self, budget: &Budget) {
        let (pool, meter, inner) = (&*self.pool, Meter::new(budget), budget.silent());
        let mut wave: Vec<_> = self.walks.drain(..self.wave_size.min(self.walks.len())).collect();
        let judge = || Judge::new(pool, self.kind, &inner, &meter).grading(self.grades);
        let turns = wave.par_iter_mut().with_max_len(4).map_init(judge, |judge, (cursor, seed)| {
            let mut partners = partners(pool, cursor.total);
            if !pool.options.doubly_true {
                Random::new(*seed).shuffle(&mut partners);
            }
            turn(pool, judge, &meter, cursor, &partners, SAMPLE_TURN)
        });
        let turns: Vec<Turn> = turns.collect();
        charge(&mut self.patience, &turns);
        self.found = in_order(turns);
        self.walks.extend(wave.into_iter().filter(|(cursor, _)| !cursor.is_done()));
        self.wave_size = WAVE.min(self.wave_size + self.wave_size / 2);
    }
}

impl Source<Generated> for Sample {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        loop {
            while self.found.is_empty() && !self.walks.is_empty() && !self.patience.has_run_out() {
                self.take_turns(budget);
            }
            let Some(row) = self.found.pop_front().transpose()? else { return Ok(None) };
            if self.reserve(&row, budget)? {
                self.patience.renew();
                return Ok(Some(row));
            }
        }
    }

    fn is_exhaustive(&self) -> bool {
        self.walks.is_empty()
    }

    fn vain_tries(&self) -> Option<u64> {
        self.patience.vain_tries().filter(|_| !self.is_exhaustive())
    }

    fn advice(&self) -> Option<String> {
        Some(self.pool.options.advice())
    }
}

/// Puzzles, and last of all any limit that was met.
type Found = VecDeque<Result<Generated, Limit>>;

struct Turn {
    found: Vec<Generated>,
    /// The limit that cut it short.
    ended: Result<(), Limit>,
    effort: Effort,
}

fn turn(
    pool: &Pool,
    judge: &mut Judge,
    meter: &Meter,
    cursor: &mut Cursor,
    partners: &[usize],
    (most_steps, most): (usize, usize),
) -> Turn {
    let mut steps = most_steps;
    let (mut found, mut addends) = (Vec::new(), Vec::new());
    let mut ended = meter.check();
    while ended.is_ok()
        && found.len() < most
        && cursor.advance(pool, partners, &mut steps, &mut addends)
    {
        ended = judge.test(&mut addends, cursor.total).map(|puzzle| found.extend(puzzle));
    }
    let mut effort = judge.take_effort();
    effort.work += ((most_steps - steps + partners.len()) / STEPS_A_MICROSECOND) as u64;
    // A walk that finds no words to test has tried too.
    effort.tries = effort.tries.max(1);
    Turn { found, ended, effort }
}

fn charge(patience: &mut Patience, turns: &[Turn]) {
    turns.iter().for_each(|turn| patience.spend(turn.effort.tries, turn.effort.work));
}

fn in_order(turns: Vec<Turn>) -> Found {
    let limit = turns.iter().find_map(|turn| turn.ended.err());
    turns.into_iter().flat_map(|turn| turn.found).map(Ok).chain(limit.map(Err)).collect()
}
