//! Finding every solution.

use std::ops::ControlFlow;

use dashu_ratio::RBig;

use super::condition::{Asked, Question};
use super::puzzle::{Problem, Puzzle, Solution};
use super::question::{self, limit_of};
use super::search::{self, Goal, Objective, Outcome, Visit};
use crate::base::budget::{self, Meter};
use crate::base::named::named;
use crate::{Budget, Count, Limit, Number, Status, Want};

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

impl Method {
    /// The solutions of the equations and conditions, whatever the puzzle asks.
    pub(super) fn search(
        self,
        problem: &Problem,
        goal: Goal,
        meter: &Meter,
        visit: &mut Visit,
    ) -> Outcome {
        match self {
            _ if problem.unknowns.iter().any(|unknown| unknown.allowed == 0) => Outcome::default(),
            Self::Fast => search::fast(problem, goal, meter, visit),
            Self::BruteForce => search::brute_force(problem, goal, meter, visit),
        }
    }
}

/// What to find. The default lists every solution.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How to search.
    pub method: Method,
    /// What to deliver. `None` means all solutions.
    pub want: Option<Want>,
    /// Stop once there proves to be more than this many solutions, and list only this many. A
    /// search for the values of an expression goes on to its end.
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
    /// The different values that the puzzle asks for, in rising order, if the search saw them all.
    pub values: Option<Vec<Number>>,
    /// The greatest or least value that the puzzle asks for, once that is proved.
    pub best: Option<Number>,
    /// The best value that a search had met when it was stopped. There may be a better one.
    pub best_so_far: Option<Number>,
}

impl Report {
    fn of(outcome: &Outcome, method: Method) -> Self {
        let (limit, found) = (limit_of(outcome), outcome.found);
        let is_whole = limit.is_none() && outcome.halt.is_none();
        let settled = if is_whole && found == 0 { Status::Impossible } else { Status::Solved };
        Self {
            status: limit.map_or(settled, Status::Incomplete),
            solutions: Vec::new(),
            count: is_whole.then(|| found.into()),
            found,
            tried: (method == Method::BruteForce).then_some(outcome.tried),
            values: None,
            best: None,
            best_so_far: None,
        }
    }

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

/// How many different answers there are, if that is 0 or 1, or else 2. Where a puzzle asks for a
/// value, solutions with the same one are one answer.
pub(crate) fn answers_up_to_two(puzzle: &Puzzle, budget: &Budget) -> Result<usize, Limit> {
    if let Some(Question { asked: Asked::Value, expr, .. }) = &puzzle.0.question {
        return question::some_values(&puzzle.0, expr, 2, budget).map(|values| values.len());
    }
    let report = solve_twice(puzzle, budget);
    match (report.found, report.status) {
        (2.., _) => Ok(2),
        (_, Status::Incomplete(limit)) => Err(limit),
        (found, _) => Ok(found as usize),
    }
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
    let (problem, method, meter) = (&*puzzle.0, options.method, &Meter::new(budget));
    let lists_values =
        problem.question.as_ref().is_some_and(|question| question.asked == Asked::Value);
    let mut visit = |digits: &[u8]| match room.checked_sub(1).filter(|_| goal.list) {
        Some(left) => {
            room = left;
            each(Solution::new(puzzle, digits))
        }
        None if lists_values => ControlFlow::Continue(()),
        None => ControlFlow::Break(()),
    };
    let Some(question) = &problem.question else {
        return Report::of(&method.search(problem, goal, meter, &mut visit), method);
    };
    if lists_values {
        let (outcome, values) =
            question::values(problem, &question.expr, method, meter, &mut visit);
        let report = Report::of(&outcome, method);
        let values =
            report.count.is_some().then(|| values.into_iter().map(Number::exactly).collect());
        return Report { values, ..report };
    }
    let (outcome, best) = question::optimum(problem, question, method, meter);
    let number = |best: Option<RBig>| best.map(Number::exactly);
    match best.as_ref().filter(|_| limit_of(&outcome).is_none()) {
        Some(value) => {
            let outcome = match Objective::new(problem, question).filter(|_| method == Method::Fast)
            {
                Some(objective) => objective.reaching(value, goal, meter, &mut visit),
                None => {
                    method.search(&problem.reaching(&question.expr, value), goal, meter, &mut visit)
                }
            };
            Report { best: number(best), ..Report::of(&outcome, method) }
        }
        // What has been met so far may not be the best, and so is no solution.
        None => {
            let report = Report::of(&Outcome { found: 0, ..outcome }, method);
            Report { best_so_far: number(best), ..report }
        }
    }
}
