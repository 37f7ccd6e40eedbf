//! Finding the shortest solutions.

mod blocks;
mod pegs;
mod symmetric;
mod tiles;

use std::ops::ControlFlow;

use super::search::bidirectional::{self, Ends, Outcome};
use super::search::cells::{self, Key, Search, Space, Stranded};
use super::search::paths::{IsAt, Paths};
use super::search::{Halt, Seen, Successors, depth_first};
use super::{Ground, Move, Puzzle, Solution};
use crate::base::budget::{self, Meter};
use crate::{Budget, Count, Limit, Status, Want};

/// A depth-first search that has seen this many positions makes way for one from both ends.
const MOST_DEPTH_FIRST: usize = 1 << 23;

/// How to solve.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// What to deliver of the shortest solutions. `None` means the first, which at each step moves
    /// from the lowest cell, and then to the lowest cell.
    pub want: Option<Want>,
    /// List at most this many. The count is still of all.
    pub limit: Option<u64>,
    /// For sliding tiles, give some solution at once, which may not be a shortest one.
    pub quick: bool,
}

impl SolveOptions {
    fn want(&self) -> Want {
        self.want.unwrap_or(Want::First)
    }
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How the search ended.
    pub status: Status,
    /// The fewest moves that reach the goal, if that is known.
    pub length: Option<usize>,
    /// The length of a quick solution that is not proved to be a shortest one.
    pub quick_length: Option<usize>,
    /// The solutions that were asked for. [`solve_each`] leaves this empty.
    pub solutions: Vec<Solution>,
    /// How many shortest solutions there are, if that was asked for and is complete.
    pub count: Option<Count>,
    /// Why there is no solution.
    pub ground: Option<Ground>,
    /// For a search that stopped before it knew the length: no solution has this many moves or fewer.
    pub depth: Option<usize>,
}

/// Finds and collects shortest solutions.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Report {
    let heap_bytes =
        |found: &Solution| size_of_val(found.moves()) + size_of_val(&*found.start.cells);
    let (report, solutions, limit) =
        budget::collect(budget, heap_bytes, |each| solve_each(puzzle, options, budget, each));
    Report { status: limit.map_or(report.status, Status::Incomplete), solutions, ..report }
}

/// Hands over each solution in order, until `each` breaks.
pub fn solve_each(
    puzzle: &Puzzle,
    options: &SolveOptions,
    budget: &Budget,
    mut each: impl FnMut(Solution) -> ControlFlow<()>,
) -> Report {
    let ground = Ground::without_search(puzzle);
    let report = Report {
        status: Status::Solved,
        length: None,
        quick_length: None,
        solutions: Vec::new(),
        count: None,
        ground,
        depth: None,
    };
    let mut solver = Solver { puzzle, options: *options, each: &mut each, report, depth: 0 };
    let ended = solver.solve(budget);
    let mut report = solver.report;
    if report.ground.is_some() {
        report.status = Status::Impossible;
        report.count = (options.want() != Want::First).then(Count::default);
    } else if let Err(limit) = ended {
        report.status = Status::Incomplete(limit);
        report.depth = report.length.is_none().then_some(solver.depth);
    }
    report
}

struct Solver<'a> {
    puzzle: &'a Puzzle,
    options: SolveOptions,
    each: &'a mut dyn FnMut(Solution) -> ControlFlow<()>,
    report: Report,
    depth: usize,
}

impl Search for Solver<'_> {
    fn run<K: Key>(
        &mut self,
        space: &Space<K>,
        seen: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        if self.options.want() == Want::First && self.try_depth_first(space, meter)? {
            return Ok(());
        }
        let puzzle = self.puzzle;
        let is_stranded = Stranded::new(puzzle)
            .map(|test| move |key: &K| test.has_one(&space.symbols(key).collect::<Vec<_>>()));
        let ends = Ends {
            start: space.pack(&puzzle.start.cells),
            goal: puzzle.exact_goal().map(|goal| space.pack(&goal)),
            is_goal: |key: &K| puzzle.is_goal(space.symbols(key)),
            is_lost: is_stranded.as_ref().map(|test| test as &dyn Fn(&K) -> bool),
        };
        self.search(space, ends, seen, meter)
    }
}

impl Solver<'_> {
    /// Runs the search that suits the puzzle.
    fn solve(&mut self, budget: &Budget) -> Result<(), Limit> {
        if self.report.ground.is_some()
            || blocks::settle(self, budget)?
            || tiles::settle(self, budget)?
            || pegs::settle(self, budget)?
            || symmetric::settle(self, budget)?
        {
            return Ok(());
        }
        cells::run(&self.puzzle.start, self, budget)
    }

    fn hand_over(&mut self, moves: Vec<Move>) -> ControlFlow<()> {
        (self.each)(Solution { start: self.puzzle.start.clone(), moves })
    }

    /// Tells whether a depth-first search settled the puzzle.
    fn try_depth_first<K: Key>(&mut self, space: &Space<K>, meter: &Meter) -> Result<bool, Limit> {
        let Some(length) = self.puzzle.fixed_length() else { return Ok(false) };
        self.depth = length - 1;
        let start = space.pack(&self.puzzle.start.cells);
        let is_goal = |key: &K| self.puzzle.is_goal(space.symbols(key));
        match depth_first::search(space, start, is_goal, length, MOST_DEPTH_FIRST, &meter.fresh()) {
            Ok(depth_first::Outcome::Solution(moves)) => {
                self.report.length = Some(length);
                let _ = self.hand_over(moves);
            }
            Ok(depth_first::Outcome::Reachable(count)) => {
                self.report.ground = Some(Ground::Reachable(count))
            }
            Err(Limit::Size | Limit::Memory) => return Ok(false),
            Err(limit) => return Err(limit),
        }
        Ok(true)
    }

    /// Searches breadth first, and hands over what is wanted of the shortest solutions.
    fn search<S: Successors<Move = Move>>(
        &mut self,
        space: &S,
        ends: Ends<S::Key, impl Fn(&S::Key) -> bool>,
        seen: &mut dyn Seen<S>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        let start = ends.start.clone();
        let outcome = bidirectional::search(space, ends, seen, meter, &mut self.depth)?;
        let is_at = |key: &S::Key, side, depth| seen.is_at(key, side, depth);
        Ok(self.conclude(space, &start, outcome, &is_at, meter)?)
    }

    /// Reports how a breadth-first search ended, and reads the solutions off its marks.
    fn conclude<S: Successors<Move = Move>>(
        &mut self,
        space: &S,
        start: &S::Key,
        outcome: Outcome<S::Key>,
        is_at: IsAt<S::Key>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let meeting = match outcome {
            Outcome::Met(meeting) => Ok(meeting),
            Outcome::Reachable(count) => Err(Ground::Reachable(count)),
            Outcome::Leading(count) => Err(Ground::Leading(count)),
            Outcome::Lost => Err(Ground::Stranded),
        };
        let Ok(meeting) = meeting.map_err(|ground| self.report.ground = Some(ground)) else {
            return Ok(());
        };
        self.report.length = Some(meeting.length);
        let paths = Paths::new(space, is_at, meter, meeting)?;
        let mut room = match self.options.want() {
            Want::First => 1,
            Want::All => self.options.limit.unwrap_or(u64::MAX),
            Want::Count => 0,
        };
        if self.options.want() != Want::First {
            self.report.count = Some(Count(paths.count()?));
        }
        if room > 0 {
            paths.list(start, |moves| {
                room -= 1;
                self.hand_over(moves.to_vec())?;
                if room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        Ok(())
    }
}
