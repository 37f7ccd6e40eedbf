//! Finding the shortest solutions.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::search::paths::Paths;
use super::search::{self, Frontier, Halt, Key, Search, Seen, Side, Space, Stranded, depth_first};
use super::{Ground, Move, Puzzle, Solution};
use crate::base::budget::{self, Meter};
use crate::{Budget, Count, Limit, Status, Want};

/// Up to this many positions, the search from the start takes no short cut to "impossible", since
/// having seen them all is the easiest ground to follow.
const MOST_FOR_A_PLAINER_GROUND: u64 = 20_000;

/// The test for stranded pieces is slow, and is given up once it leaves a layer this large.
const MOST_SIFTED: usize = 50_000;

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
    let heap_bytes = |it: &Solution| size_of_val(it.moves()) + size_of_val(&*it.start.cells);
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
        solutions: Vec::new(),
        count: None,
        ground,
        depth: None,
    };
    let mut solver = Solver { puzzle, options: *options, each: &mut each, report, depth: 0 };
    let ended = if solver.report.ground.is_some() {
        Ok(())
    } else {
        search::run(&puzzle.start, &mut solver, budget)
    };
    let mut report = solver.report;
    if report.ground.is_some() {
        (report.status, report.count) =
            (Status::Impossible, (options.want() != Want::First).then(Count::default));
    } else if let Err(limit) = ended {
        (report.status, report.depth) =
            (Status::Incomplete(limit), report.length.is_none().then_some(solver.depth));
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
        seen: &mut dyn Seen<K>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        if self.options.want() == Want::First && self.try_depth_first(space, meter)? {
            return Ok(());
        }
        let start = space.pack(&self.puzzle.start.cells);
        let Some((meeting, depth, length)) = self.meet(&start, space, seen, meter)? else {
            return Ok(());
        };
        self.report.length = Some(length);
        let paths = Paths::new(space, seen, meter, meeting, depth, length)?;
        let mut room = match self.options.want() {
            Want::First => 1,
            Want::All => self.options.limit.unwrap_or(u64::MAX),
            Want::Count => 0,
        };
        if self.options.want() != Want::First {
            self.report.count = Some(Count(paths.count()?));
        }
        if room > 0 {
            paths.list(&start, |moves| {
                room -= 1;
                self.hand_over(moves.to_vec())?;
                if room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        Ok(())
    }
}

impl Solver<'_> {
    fn hand_over(&mut self, moves: Vec<Move>) -> ControlFlow<()> {
        (self.each)(Solution { start: self.puzzle.start.clone(), moves })
    }

    /// Tells whether a depth-first search settled the puzzle.
    fn try_depth_first<K: Key>(&mut self, space: &Space<K>, meter: &Meter) -> Result<bool, Limit> {
        let Some(length) = depth_first::length(self.puzzle) else { return Ok(false) };
        self.depth = length - 1;
        match depth_first::first(self.puzzle, space, length, MOST_DEPTH_FIRST, &meter.fresh()) {
            Ok(Ok(moves)) => {
                self.report.length = Some(length);
                let _ = self.hand_over(moves);
            }
            Ok(Err(positions)) => self.report.ground = Some(Ground::Reachable(positions)),
            Err(Limit::Size | Limit::Memory) => return Ok(false),
            Err(limit) => return Err(limit),
        }
        Ok(true)
    }

    /// Searches from both ends, the smaller first, or from the start alone if many positions meet the
    /// goal. It gives the positions where they meet, their depth, and the length of a solution.
    fn meet<K: Key>(
        &mut self,
        start: &K,
        space: &Space<K>,
        seen: &mut dyn Seen<K>,
        meter: &Meter,
    ) -> Result<Option<(FxHashSet<K>, usize, usize)>, Halt> {
        let mut ahead = Frontier::new(Side::Start, vec![start.clone()], seen);
        let mut back = self
            .puzzle
            .exact_goal()
            .map(|goal| Frontier::new(Side::Goal, vec![space.pack(&goal)], seen));
        let (mut has_met, mut has_sifted) = (self.puzzle.is_solved(), false);
        let mut stranded = Stranded::new(self.puzzle);
        loop {
            let behind = back.as_ref().map_or(0, |back| back.depth);
            let is_meeting = |key: &&K| match back {
                Some(_) => seen.is_at(key, Side::Goal, behind),
                None => self.puzzle.is_goal(space.symbols(key)),
            };
            if has_met || back.is_none() {
                let meeting: FxHashSet<K> =
                    ahead.layer.iter().filter(is_meeting).cloned().collect();
                if !meeting.is_empty() {
                    return Ok(Some((meeting, ahead.depth, ahead.depth + behind)));
                }
            }
            self.depth = self.depth.max(ahead.depth + behind);
            if let Some(test) = stranded.as_ref().filter(|_| ahead.seen > MOST_FOR_A_PLAINER_GROUND)
            {
                let before = ahead.layer.len();
                ahead.layer.retain(|key| !test.has_one(&space.symbols(key).collect::<Vec<_>>()));
                has_sifted |= ahead.layer.len() < before;
                stranded = stranded.filter(|_| ahead.layer.len() < MOST_SIFTED);
            }
            if ahead.layer.is_empty() {
                self.report.ground =
                    Some(if has_sifted { Ground::Stranded } else { Ground::Reachable(ahead.seen) });
                return Ok(None);
            }
            has_met = match back.as_mut().filter(|back| back.layer.len() < ahead.layer.len()) {
                Some(back) if back.layer.is_empty() => {
                    self.report.ground = Some(Ground::Leading(back.seen));
                    if ahead.seen > MOST_FOR_A_PLAINER_GROUND {
                        return Ok(None);
                    }
                    ahead.advance(space, seen, meter)?
                }
                Some(back) => back.advance(space, seen, meter)?,
                None => ahead.advance(space, seen, meter)?,
            };
        }
    }
}
