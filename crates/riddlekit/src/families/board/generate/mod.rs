//! Making sets of starts that are a given number of moves from the goal.

mod dealer;

use std::vec;

use super::{Position, Puzzle, Solution, SolveOptions, solve};
use crate::base::budget;
use crate::base::stream::Source;
use crate::{Budget, GENERATOR, InputError, Limit, Selection, Status, Stream};

/// Which starts to deal.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The length of each start's shortest solution.
    pub moves: usize,
    /// Find each start's solution too, which takes a search for each.
    pub solve: bool,
    /// How many to make, and from which split and shard. None can be unsolvable.
    pub selection: Selection,
}

/// A puzzle, and what the solver says of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The fewest moves that solve it.
    pub length: usize,
    /// Its first shortest solution, if that was asked for.
    pub solution: Option<Solution>,
}

impl Generated {
    /// The row of a data set, as a JSON object on one line. It does not hold the rules.
    pub fn to_json(&self) -> String {
        let row = Row {
            start: self.puzzle.start.to_string(),
            goal: self.puzzle.goal(),
            pieces_left: self.puzzle.pieces_left(),
            length: self.length,
            solution: self.solution.as_ref().map(Solution::to_string),
            generator: GENERATOR,
        };
        serde_json::to_string(&row).expect("a row has only strings for keys")
    }
}

#[derive(serde::Serialize)]
struct Row {
    start: String,
    goal: Option<String>,
    pieces_left: Option<usize>,
    length: usize,
    solution: Option<String>,
    generator: u32,
}

/// Starts a set of different starts for the puzzle's goal. They have the pieces of the puzzle's own
/// start, or with captures no more than those.
pub fn generate(
    puzzle: &Puzzle,
    options: &GenerateOptions,
) -> Result<Stream<Generated>, InputError> {
    Stream::solvable(&options.selection, |seed| {
        Box::new(Starts { puzzle: puzzle.clone(), options: *options, seed, found: None })
    })
}

struct Starts {
    puzzle: Puzzle,
    options: GenerateOptions,
    seed: u64,
    /// One search finds them all. It may have met a limit after these.
    found: Option<(vec::IntoIter<Position>, Option<Limit>)>,
}

impl Source<Generated> for Starts {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let Self { puzzle, options, seed, found } = self;
        let (starts, limit) = found.get_or_insert_with(|| {
            let heap_bytes = |start: &Position| size_of_val(&*start.cells);
            let deal =
                |each: &mut dyn FnMut(_) -> _| dealer::deal(puzzle, options, *seed, budget, each);
            let (ended, starts, limit) = budget::collect(budget, heap_bytes, deal);
            (starts.into_iter(), limit.or(ended.err()))
        });
        let Some(start) = starts.next() else { return limit.map_or(Ok(None), Err) };
        let (puzzle, mut solution) = (puzzle.with_start(start), None);
        if options.solve {
            let mut report = solve(&puzzle, &SolveOptions::default(), &budget.silent());
            if let Status::Incomplete(limit) = report.status {
                return Err(limit);
            }
            solution = report.solutions.pop();
        }
        Ok(Some(Generated { puzzle, length: options.moves, solution }))
    }
}
