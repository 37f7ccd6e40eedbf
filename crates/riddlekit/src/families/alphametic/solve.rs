//! Finding every solution.

use std::ops::ControlFlow;

use super::puzzle::{Puzzle, Solution};
use super::search::{self, Goal, Halt};
use crate::base::budget::{self, Meter};
use crate::base::named::named;
use crate::{Budget, Count, Limit, Status, Want};

/// How to search. Both ways find the same solutions, though not in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Rule out starts by bounds and by columns.
    #[default]
    Fast,
    /// Produce every assignment, and test each.
    BruteForce,
}

named!(Method, "a method", Fast = "fast", BruteForce = "brute-force");

/// What to find. The default lists every solution.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How to search.
    pub method: Method,
    /// What to deliver. `None` means all solutions.
    pub want: Option<Want>,
    /// Stop once there proves to be more than this many solutions, and list only this many.
    pub limit: Option<u64>,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How the search ended.
    pub status: Status,
    /// The solutions, in the order of the search. [`solve_each`] leaves this empty.
    pub solutions: Vec<Solution>,
    /// How many solutions there are, if the search saw them all.
    pub count: Option<Count>,
    /// How many solutions there are at least.
    pub found: u64,
    /// How many assignments brute force tested.
    pub tried: Option<u64>,
}

impl Report {
    /// Whether there is exactly one solution, if the search settled that.
    pub fn is_unique(&self) -> Option<bool> {
        (self.count.is_some() || self.found > 1).then_some(self.found == 1)
    }
}

/// Finds and collects the solutions.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Report {
    // Each allocation has some overhead.
    let heap_bytes = |_: &Solution| puzzle.0.unknowns.len() + 16;
    let (report, solutions, limit) =
        budget::collect(budget, heap_bytes, |each| solve_each(puzzle, options, budget, each));
    Report { status: limit.map_or(report.status, Status::Incomplete), solutions, ..report }
}

/// Lists one solution, and searches on only until it has seen a second.
pub(crate) fn solve_twice(puzzle: &Puzzle, budget: &Budget) -> Report {
    solve(puzzle, &SolveOptions { limit: Some(1), ..SolveOptions::default() }, budget)
}

/// Hands over each solution as it is found, until `each` breaks. It keeps none, so a list of any
/// length takes little memory.
pub fn solve_each(
    puzzle: &Puzzle,
    options: &SolveOptions,
    budget: &Budget,
    mut each: impl FnMut(Solution) -> ControlFlow<()>,
) -> Report {
    let mut room =
        if options.want == Some(Want::First) { 1 } else { options.limit.unwrap_or(u64::MAX) };
    let goal = Goal { list: options.want != Some(Want::Count), most: room.saturating_add(1) };
    let mut visit = |digits: &[u8]| {
        let Some(left) = room.checked_sub(1) else { return ControlFlow::Break(()) };
        room = left;
        each(Solution::new(puzzle, digits))
    };
    let is_brute = options.method == Method::BruteForce;
    let search = if is_brute { search::brute_force } else { search::fast };
    let outcome = match puzzle.0.unknowns.iter().all(|unknown| unknown.allowed != 0) {
        true => search(&puzzle.0, goal, &Meter::new(budget), &mut visit),
        false => search::Outcome::default(),
    };
    let (status, is_whole) = match outcome.halt {
        Some(Halt::Limit(limit)) => (Status::Incomplete(limit), false),
        Some(_) => (Status::Solved, false),
        None if outcome.undecided => (Status::Incomplete(Limit::Size), false),
        None if outcome.found == 0 => (Status::Impossible, true),
        None => (Status::Solved, true),
    };
    Report {
        status,
        solutions: Vec::new(),
        count: is_whole.then(|| outcome.found.into()),
        found: outcome.found,
        tried: is_brute.then_some(outcome.tried),
    }
}
