//! IDA*: walks with a rising bound, on ever better tables, and on every thread once they are long.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::cache::Shelf;
pub use super::layouts::MOST_CELLS;
use super::repeats::Keep;
use super::walk::{Course, Stop, Visitor};
use super::{Direction, Tiles};
use crate::base::budget::Meter;
use crate::{Budget, Limit};

/// How many positions a search may visit. Past 16 cells most starts would take days or years.
fn most_positions(cells: usize) -> u64 {
    match cells {
        ..=16 => u64::MAX,
        17..=25 => 1 << 32,
        _ => 1 << 26,
    }
}

/// A search that has visited this many positions splits its walks into about this many openings.
const LEAST_SHARED: u64 = 200_000;
const OPENINGS: usize = 1000;

type Moves = Vec<Direction>;

/// The shortest solutions, counted.
pub struct Counted {
    pub count: u64,
    length: usize,
    /// The openings with which they begin.
    openings: Vec<Moves>,
}

pub struct Search<'a> {
    tiles: &'a Tiles,
    pub(super) shelf: Arc<Shelf>,
    meter: Meter<'a>,
    /// The memory that tables may take.
    room: u64,
    positions: AtomicU64,
    most_positions: u64,
}

/// What the walks of one bound found under one opening.
struct Found {
    opening: Moves,
    first: Moves,
    count: u64,
}

impl<'a> Search<'a> {
    /// The board has at most [`MOST_CELLS`].
    pub fn new(tiles: &'a Tiles, budget: &'a Budget) -> Self {
        Self {
            tiles,
            shelf: Shelf::of(tiles.shape, tiles.home),
            meter: Meter::new(budget),
            room: budget.memory().unwrap_or(u64::MAX),
            positions: AtomicU64::new(0),
            most_positions: most_positions(tiles.shape.cells()),
        }
    }

    /// The first shortest solution. As it goes, no solution has `depth` moves or fewer.
    pub fn first(&self, depth: &mut usize) -> Result<Moves, Limit> {
        let mut bound = self.tiles.manhattan_distance();
        *depth = bound.saturating_sub(1);
        self.with_best_tables(Keep::First, |course, level| {
            bound = bound.max(course.estimate());
            loop {
                *depth = bound.saturating_sub(1);
                if let Some(found) =
                    self.sweep(course, level, bound, Keep::First)?.into_iter().next()
                {
                    return Ok(found.first);
                }
                bound += 2;
            }
        })
    }

    /// The first shortest solution, if the least tables find it within so many positions. That
    /// depends on nothing but the puzzle.
    pub fn glance(mut self, most_positions: u64) -> Result<Option<Moves>, Limit> {
        self.most_positions = most_positions;
        let course = Course::new(self.tiles, self.shelf.least(&self.meter)?, Keep::First);
        let mut first = None;
        for bound in (course.estimate()..).step_by(2) {
            let arrive = |moves: &[Direction]| {
                first = Some(moves.to_vec());
                Err(Stop::Enough)
            };
            match course.walk(&[], bound, bound, &mut self.visitor(None, arrive, || false)) {
                Ok(()) => {}
                Err(Stop::Limit(limit)) if limit != Limit::Size => return Err(limit),
                Err(_) => break,
            }
        }
        Ok(first)
    }

    /// Counts the solutions of the shortest length.
    pub fn count(&self, length: usize) -> Result<Counted, Limit> {
        let keep = Keep::AllShortest;
        let found =
            self.with_best_tables(keep, |course, level| self.sweep(course, level, length, keep))?;
        let count = found.iter().map(|found| found.count).sum();
        Ok(Counted {
            count,
            length,
            openings: found.into_iter().map(|found| found.opening).collect(),
        })
    }

    /// Hands over the solutions that were counted, in order, until `each` breaks.
    pub fn list(
        &self,
        counted: &Counted,
        mut each: impl FnMut(&[Direction]) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        self.positions.store(0, Relaxed);
        self.with_best_tables(Keep::AllShortest, |course, _| {
            let arrive = |moves: &[Direction]| {
                if each(moves).is_break() { Err(Stop::Enough) } else { Ok(()) }
            };
            let mut visitor = self.visitor(None, arrive, || false);
            let walk = |opening: &Moves| {
                course.walk(opening, counted.length, counted.length, &mut visitor)
            };
            match counted.openings.iter().try_for_each(walk) {
                Err(Stop::Enough) => Ok(()),
                ended => ended,
            }
        })
    }

    /// Starts `work` again each time that it outgrows its tables.
    fn with_best_tables<R>(
        &self,
        keep: Keep,
        mut work: impl FnMut(&Course, usize) -> Result<R, Stop>,
    ) -> Result<R, Limit> {
        loop {
            self.meter.check()?;
            let (level, guide) = self.shelf.best(self.room, &self.meter)?;
            match work(&Course::new(self.tiles, guide, keep), level) {
                Ok(result) => return Ok(result),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Outgrown | Stop::Enough) => {}
            }
        }
    }

    /// The openings that have solutions of this length, in order. If only the first solution is
    /// wanted, later ones may be missing.
    fn sweep(
        &self,
        course: &Course,
        level: usize,
        bound: usize,
        keep: Keep,
    ) -> Result<Vec<Found>, Stop> {
        let threads = rayon::current_num_threads();
        let is_long = self.positions.load(Relaxed) >= LEAST_SHARED;
        let is_split = is_long && (threads > 1 || keep == Keep::AllShortest);
        let openings = if is_split { self.openings(course, bound)? } else { vec![Vec::new()] };
        // Threads take the openings in order, and leave those from `end` on.
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(openings.len());
        let work = |_| {
            let mut all = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let is_needless = || index >= end.load(Relaxed);
                if is_needless() {
                    return Ok(all);
                }
                let mut found =
                    Found { opening: openings[index].clone(), first: Vec::new(), count: 0 };
                let arrive = |moves: &[Direction]| {
                    found.count += 1;
                    if keep == Keep::AllShortest {
                        return Ok(());
                    }
                    found.first = moves.to_vec();
                    end.fetch_min(index + 1, Relaxed);
                    Err(Stop::Enough)
                };
                let ended = course.walk(
                    &openings[index],
                    bound,
                    bound,
                    &mut self.visitor(Some(level), arrive, is_needless),
                );
                match ended {
                    Ok(()) | Err(Stop::Enough) => all.extend((found.count > 0).then_some(found)),
                    Err(stop) => {
                        end.store(0, Relaxed);
                        return Err(stop);
                    }
                }
            }
        };
        if openings.len() <= 1 {
            return work(0);
        }
        let shares: Vec<_> = (0..threads).into_par_iter().map(work).collect::<Result<_, _>>()?;
        let mut all: Vec<Found> = shares.into_iter().flatten().collect();
        all.sort_unstable_by(|a, b| a.opening.cmp(&b.opening));
        Ok(all)
    }

    /// Enough ways to begin for the threads to share evenly, in order.
    fn openings(&self, course: &Course, bound: usize) -> Result<Vec<Moves>, Stop> {
        let mut openings = vec![Vec::new()];
        for horizon in 1..bound {
            if openings.is_empty() || openings.len() >= OPENINGS {
                break;
            }
            openings.clear();
            let arrive = |moves: &[Direction]| {
                openings.push(moves.to_vec());
                Ok(())
            };
            course.walk(&[], horizon, bound, &mut self.visitor(None, arrive, || false))?;
        }
        Ok(openings)
    }

    /// With a `level`, the walk ends when there are better tables than that.
    fn visitor(
        &self,
        level: Option<usize>,
        arrive: impl FnMut(&[Direction]) -> Result<(), Stop>,
        is_needless: impl Fn() -> bool,
    ) -> impl Visitor {
        let pause = move |positions: u64| {
            self.shelf.add_work(positions);
            self.meter.check().map_err(Stop::Limit)?;
            if self.positions.fetch_add(positions, Relaxed) > self.most_positions {
                return Err(Stop::Limit(Limit::Size));
            }
            if level.is_some_and(|level| self.shelf.best_level(self.room) > level) {
                return Err(Stop::Outgrown);
            }
            if is_needless() { Err(Stop::Enough) } else { Ok(()) }
        };
        Callbacks { arrive, pause }
    }
}

struct Callbacks<A, P> {
    arrive: A,
    pause: P,
}

impl<A, P> Visitor for Callbacks<A, P>
where
    A: FnMut(&[Direction]) -> Result<(), Stop>,
    P: FnMut(u64) -> Result<(), Stop>,
{
    fn arrive(&mut self, moves: &[Direction]) -> Result<(), Stop> {
        (self.arrive)(moves)
    }

    fn pause(&mut self, positions: u64) -> Result<(), Stop> {
        (self.pause)(positions)
    }
}
