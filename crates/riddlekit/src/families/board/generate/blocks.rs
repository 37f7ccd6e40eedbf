//! Dealing blocks: new cars for Rush Hour, and for other blocks the positions that a start leads to.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{GenerateOptions, Generated, WORK_OF_A_CLIMB};
use crate::base::budget::Meter;
use crate::base::patience::Patience;
use crate::base::random::Random;
use crate::base::selection::Fingerprint;
use crate::base::stream::Source;
use crate::board::blocks::{CarPuzzle, Key, Space};
use crate::board::grade::Work;
use crate::board::search::{Frontier, Halt, Hashed, Side, paths};
use crate::board::{Move, Puzzle, Solution, SolveOptions, solve};
use crate::{Budget, Limit};

/// A set of cars ends after this many climbs in a row that fall short, which take a second or two each.
const MOST_SHORT_CLIMBS: usize = 30;

/// A length that no climb has reached is given up sooner, the further they fall short of it: once
/// their count times the share that the best one lacks, in percent, comes to this.
const MOST_SHORTFALL: usize = 80;
const FEWEST_SHORT_CLIMBS: usize = 4;

/// A set also ends after this many boards in a row that it has had, or that have another grade.
const MOST_UNFIT_BOARDS: usize = 300;

/// The lengths at which nearly every board of cars has each grade.
const LENGTHS: [RangeInclusive<usize>; 4] = [4..=8, 11..=16, 20..=25, 30..=34];

pub fn source(puzzle: &Puzzle, options: GenerateOptions, seed: u64) -> Box<dyn Source<Generated>> {
    let (puzzle, random) = (puzzle.clone(), Random::new(seed));
    match CarPuzzle::new(&puzzle).is_some_and(|cars| cars.has_one_errand()) {
        true => Box::new(NewCars {
            puzzle,
            options,
            random,
            ready: VecDeque::new(),
            dealt: FxHashSet::default(),
            climbs: 0,
            longest: 0,
            patience: Patience::default(),
        }),
        false => Box::new(Rearrangements { puzzle, options, random, pool: None }),
    }
}

/// The row for a start and its first shortest solution, if it has the grade that is wanted.
fn graded(
    puzzle: Puzzle,
    moves: Vec<Move>,
    options: &GenerateOptions,
    budget: &Budget,
) -> Result<Option<Generated>, Limit> {
    let solution = Solution { start: puzzle.start.clone(), moves };
    let row = Generated::checked(puzzle, solution, budget)?;
    Ok(row.filter(|row| options.grade.is_none_or(|grade| grade == row.grade)))
}

struct NewCars {
    puzzle: Puzzle,
    options: GenerateOptions,
    random: Random,
    /// The ends of climbs that the threads have made ahead, each from a seed of its own, with the
    /// most moves that it reached.
    ready: VecDeque<(Result<Option<Puzzle>, Limit>, usize)>,
    dealt: FxHashSet<Fingerprint>,
    /// The climbs since the last puzzle.
    climbs: u64,
    /// The most moves that any climb has reached.
    longest: usize,
    /// It is spent on boards of other splits and shards.
    patience: Patience,
}

impl NewCars {
    fn climb(&mut self, budget: &Budget) -> Result<Option<Puzzle>, Limit> {
        if self.ready.is_empty() {
            let seeds: Vec<u64> =
                (0..rayon::current_num_threads()).map(|_| self.random.seed()).collect();
            let cars = CarPuzzle::new(&self.puzzle).expect("only cars are dealt so");
            let climb = |seed| {
                let mut random = Random::new(seed);
                let length = self.options.moves.unwrap_or_else(|| {
                    let lengths = &LENGTHS[self.options.grade.map_or(0, |grade| grade as usize)];
                    lengths.start() + random.below(lengths.clone().count())
                });
                let mut longest = 0;
                (cars.deal(length, &mut longest, &mut random, &Meter::new(budget)), longest)
            };
            self.ready = seeds.into_par_iter().map(climb).collect();
        }
        let (end, longest) = self.ready.pop_front().expect("there is at least one thread");
        self.longest = self.longest.max(longest);
        end
    }

    /// The length that is wanted, if no climb has reached it.
    fn unreached(&self) -> Option<usize> {
        self.options.moves.filter(|&moves| moves > self.longest)
    }

    fn most_short_climbs(&self) -> usize {
        self.unreached().map_or(MOST_SHORT_CLIMBS, |moves| {
            let lacking = 100 - 100 * self.longest / moves;
            (MOST_SHORTFALL / lacking).clamp(FEWEST_SHORT_CLIMBS, MOST_SHORT_CLIMBS)
        })
    }
}

impl Source<Generated> for NewCars {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let (mut short_climbs, mut unfit) = (0, 0);
        while short_climbs < self.most_short_climbs()
            && unfit < MOST_UNFIT_BOARDS
            && !self.patience.has_run_out()
        {
            self.climbs += 1;
            let Some(puzzle) = self.climb(budget)? else {
                short_climbs += 1;
                continue;
            };
            short_climbs = 0;
            let fingerprint = puzzle.fingerprint();
            if !self.dealt.insert(fingerprint) {
                unfit += 1;
            } else if self.options.selection.takes(|| fingerprint) {
                let mut report = solve(&puzzle, &SolveOptions::default(), &budget.silent());
                report.status.is_solved()?;
                let moves = report.solutions.pop().expect("the climb solved it").moves;
                match graded(puzzle, moves, &self.options, budget)? {
                    None => unfit += 1,
                    row => {
                        self.climbs = 0;
                        self.patience.renew();
                        return Ok(row);
                    }
                }
            } else {
                self.patience.spend(1, WORK_OF_A_CLIMB);
            }
        }
        Ok(None)
    }

    fn vain_tries(&self) -> Option<u64> {
        Some(self.climbs)
    }

    fn advice(&self) -> Option<String> {
        let longest = self.unreached().map(|_| format!(", as the longest took {}", self.longest));
        Some(self.options.advice() + &longest.unwrap_or_default())
    }

    fn is_exhaustive(&self) -> bool {
        false
    }
}

struct Rearrangements {
    puzzle: Puzzle,
    options: GenerateOptions,
    random: Random,
    pool: Option<Pool>,
}

/// The positions that the start leads to, with their distances from the goal.
struct Pool {
    space: Space,
    distances: Hashed<Key>,
    starts: Vec<(Key, usize)>,
}

impl Pool {
    fn new(puzzle: &Puzzle, moves: Option<usize>, budget: &Budget) -> Result<Self, Limit> {
        let space = Space::new(&puzzle.start, Some(&puzzle.goal));
        let (meter, mut seen, mut solved) = (Meter::new(budget), Hashed::new(u64::MAX), Vec::new());
        let mut frontier =
            Frontier::<Space>::new(Side::Start, vec![space.pack(&puzzle.start.cells)], &mut seen);
        while !frontier.layer.is_empty() {
            solved
                .extend(frontier.layer.iter().filter(|key| space.meets_goal(puzzle, key)).cloned());
            frontier.advance(&space, &mut seen, &meter).map_err(Halt::into_limit)?;
        }
        let mut starts = Vec::new();
        let mut frontier = Frontier::<Space>::new(Side::Goal, solved, &mut seen);
        while !frontier.layer.is_empty() && moves.is_none_or(|moves| frontier.depth <= moves) {
            if moves.map_or(frontier.depth > 0, |moves| frontier.depth == moves) {
                meter.claim(2 * frontier.layer.len() * size_of::<(Key, usize)>())?;
                frontier.layer.sort_unstable();
                starts.extend(frontier.layer.iter().map(|key| (key.clone(), frontier.depth)));
            }
            frontier.advance(&space, &mut seen, &meter).map_err(Halt::into_limit)?;
        }
        Ok(Self { space, distances: seen, starts })
    }
}

impl Source<Generated> for Rearrangements {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let Pool { space, distances, starts } = match &mut self.pool {
            Some(pool) => pool,
            empty => empty.insert(Pool::new(&self.puzzle, self.options.moves, budget)?),
        };
        while !starts.is_empty() {
            Meter::new(budget).check()?;
            let (key, distance) = starts.swap_remove(self.random.below(starts.len()));
            let puzzle = self.puzzle.with_start(space.position(&key));
            let could_fit = self
                .options
                .grade
                .is_none_or(|grade| Work::could_have_grade_of_blocks(distance, grade));
            if could_fit && self.options.selection.takes(|| puzzle.fingerprint()) {
                let moves = paths::descend(space, distances, key, distance);
                if let Some(row) = graded(puzzle, moves, &self.options, budget)? {
                    return Ok(Some(row));
                }
            }
        }
        Ok(None)
    }

    fn advice(&self) -> Option<String> {
        Some(self.options.advice())
    }

    /// Other starts may lie where this one does not lead.
    fn is_exhaustive(&self) -> bool {
        false
    }
}
