//! The order of the work. Walks take turns of bounded length, on all threads, and their puzzles are
//! handed over in an order that does not depend on the threads.

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Generated;
use super::cursor::{Cursor, partners};
use super::judge::Judge;
use super::pool::Pool;
use crate::base::budget::Meter;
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

type Walk = (Cursor, Arc<[usize]>);

/// Every puzzle, roughly by total and then by first addend in the list's order.
pub struct FullList {
    pool: Arc<Pool>,
    waiting: Box<dyn Iterator<Item = Walk> + Send + Sync>,
    wave: Vec<Walk>,
    found: Found,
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
        Self { pool, waiting: Box::new(waiting), wave: Vec::new(), found: Found::new() }
    }
}

impl Source<Generated> for FullList {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let (pool, wave) = (&*self.pool, &mut self.wave);
        while self.found.is_empty() {
            let (meter, inner) = (Meter::new(budget), budget.silent());
            wave.extend(self.waiting.by_ref().take(WAVE - wave.len()));
            let Some((first, _)) = wave.first() else { break };
            meter.report("trying totals", first.total as u64, pool.entries.len() as u64);
            let judge = || Judge::new(pool, Kind::Solvable, &inner, &meter);
            let walks = wave.par_iter_mut().with_max_len(16);
            let turns = walks.map_init(judge, |judge, (cursor, partners)| {
                turn(pool, judge, &meter, cursor, partners, FULL_TURN)
            });
            self.found = in_order(turns.collect());
            wave.retain(|(cursor, _)| !cursor.is_done());
        }
        self.found.pop_front().transpose()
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
        self.found = in_order(turns.collect());
        self.walks.extend(wave.into_iter().filter(|(cursor, _)| !cursor.is_done()));
        self.wave_size = WAVE.min(self.wave_size + self.wave_size / 2);
    }
}

impl Source<Generated> for Sample {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        loop {
            while self.found.is_empty() && !self.walks.is_empty() {
                self.take_turns(budget);
            }
            let Some(row) = self.found.pop_front().transpose()? else { return Ok(None) };
            if self.reserve(&row, budget)? {
                return Ok(Some(row));
            }
        }
    }
}

/// Puzzles, and last of all any limit that was met.
type Found = VecDeque<Result<Generated, Limit>>;

/// The puzzles of a turn, and the limit that cut it short.
type Turn = (Vec<Generated>, Result<(), Limit>);

fn turn(
    pool: &Pool,
    judge: &mut Judge,
    meter: &Meter,
    cursor: &mut Cursor,
    partners: &[usize],
    (mut steps, most): (usize, usize),
) -> Turn {
    let (mut found, mut addends) = (Vec::new(), Vec::new());
    let mut ended = meter.check();
    while ended.is_ok()
        && found.len() < most
        && cursor.advance(pool, partners, &mut steps, &mut addends)
    {
        ended = judge.test(&mut addends, cursor.total).map(|puzzle| found.extend(puzzle));
    }
    (found, ended)
}

fn in_order(turns: Vec<Turn>) -> Found {
    let limit = turns.iter().find_map(|(_, ended)| ended.err());
    turns.into_iter().flat_map(|(found, _)| found).map(Ok).chain(limit.map(Err)).collect()
}
