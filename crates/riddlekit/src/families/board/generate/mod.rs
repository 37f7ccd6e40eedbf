//! Making sets of starts of a given length or grade.

mod blocks;
mod dealer;

use std::vec;

use self::dealer::Dealt;
use super::grade::Work;
use super::{Metric, Puzzle, Solution, replay};
use crate::base::budget;
use crate::base::patience::blind_advice;
use crate::base::stream::Source;
use crate::{Budget, Grade, InputError, Limit, Selection, Stream};

/// It is a known result, and a search here could never show it.
const LONGEST_FIFTEEN: usize = 80;

/// The longest puzzle known on Rush Hour's own board, and the longest that is dealt in seconds.
const LONGEST_RUSH: usize = 51;
const LONGEST_QUICK_RUSH: usize = 35;

/// About how many microseconds it takes to climb to a start that is near the goal.
const WORK_OF_A_CLIMB: u64 = 1000;

/// Which starts to deal. It needs either `moves` or a `grade`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The length of each start's shortest solution.
    pub moves: Option<usize>,
    /// Each start's grade. On the boards of [`Preset::GRADED`](super::Preset::GRADED), at the size
    /// that they have for the grade, it fixes the length too.
    pub grade: Option<Grade>,
    /// How many to make, and from which split and shard. None can be unsolvable.
    pub selection: Selection,
}

impl GenerateOptions {
    /// What to change, to have more starts.
    fn advice(&self) -> String {
        let change =
            if self.grade.is_some() { "choose another board" } else { "ask for fewer moves" };
        blind_advice(self.grade, &self.selection, change)
    }
}

/// A puzzle, and what the solver says of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The fewest moves that solve it.
    pub length: usize,
    /// Its first shortest solution, which the checker has accepted.
    pub solution: Solution,
    /// The grade that [`grade`](super::grade()) gives it.
    pub grade: Grade,
    /// The score behind that grade.
    pub score: f64,
}

impl Generated {
    /// The row, if the checker accepts its solution. It reads `1-2` as a piece if one has that name.
    fn checked(puzzle: Puzzle, solution: Solution, budget: &Budget) -> Result<Option<Self>, Limit> {
        let length = solution.moves.len();
        if length > 0 && !replay(&puzzle, &solution.to_string()).is_ok_and(|end| end.is_solved()) {
            return Ok(None);
        }
        let work = Work::of(&puzzle, &solution.moves, budget)?;
        Ok(Some(Self { puzzle, length, solution, grade: work.grade(), score: work.score() }))
    }
}

/// Starts a set of different starts for the puzzle's goal. They have the pieces of the puzzle's own
/// start, or with captures no more than those. Where cars have only to let one car out, the others are
/// dealt anew, and each of them makes the solution longer.
pub fn generate(
    puzzle: &Puzzle,
    options: &GenerateOptions,
) -> Result<Stream<Generated>, InputError> {
    let mut options = *options;
    match (options.moves, options.grade) {
        (Some(_), None) => {}
        (None, Some(grade)) => options.moves = super::presets::moves_at(puzzle, grade),
        (Some(_), Some(_)) => {
            let message = "each says how hard to make the starts, so only one may be given";
            return Err(InputError::new(message).about("moves").about("grade"));
        }
        (None, None) => {
            let message = "nothing says how hard to make the starts";
            return Err(InputError::new(message).give("moves").give("grade"));
        }
    }
    require_possible_length(puzzle, options.moves.unwrap_or(0))?;
    Stream::solvable(&options.selection, |seed| {
        if puzzle.start.metric().is_some() {
            return blocks::source(puzzle, options, seed);
        }
        let is_exhaustive = options.moves.is_some();
        Box::new(Starts {
            puzzle: puzzle.clone(),
            options,
            seed,
            found: None,
            is_exhaustive,
            vain_tries: None,
        })
    })
}

/// Refuses a length that is past the longest of a well-known board.
fn require_possible_length(puzzle: &Puzzle, moves: usize) -> Result<(), InputError> {
    let start = &puzzle.start;
    let is_fifteen =
        puzzle.as_tiles().is_some_and(|tiles| [tiles.shape.rows, tiles.shape.columns] == [4, 4]);
    let is_rush = puzzle.has_usual_goal()
        && (start.rows_and_columns(), start.cells.len(), start.exit_row()) == ((6, 6), 36, Some(2))
        && start.metric() != Some(Metric::Step);
    let message = if is_fifteen && moves > LONGEST_FIFTEEN {
        format!(
            "no start of the fifteen puzzle takes more than {LONGEST_FIFTEEN} moves: ask for fewer"
        )
    } else if is_rush && moves > LONGEST_RUSH {
        format!(
            "no Rush Hour puzzle is known to take more than {LONGEST_RUSH} moves: ask for {LONGEST_QUICK_RUSH} or fewer, which are quick to deal"
        )
    } else {
        return Ok(());
    };
    Err(InputError::new(message).about("moves"))
}

struct Starts {
    puzzle: Puzzle,
    options: GenerateOptions,
    seed: u64,
    /// One search finds them all. It may have met a limit after these.
    found: Option<(vec::IntoIter<Dealt>, Option<Limit>)>,
    is_exhaustive: bool,
    vain_tries: Option<u64>,
}

impl Source<Generated> for Starts {
    fn next(&mut self, _: u64, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let Self { puzzle, options, seed, found, vain_tries, .. } = self;
        let (starts, limit) = found.get_or_insert_with(|| {
            let deal =
                |each: &mut dyn FnMut(_) -> _| dealer::deal(puzzle, options, *seed, budget, each);
            let (ended, starts, limit) = budget::collect(budget, Dealt::heap_bytes, deal);
            *vain_tries = ended.unwrap_or(None);
            (starts.into_iter(), limit.or(ended.err()))
        });
        for dealt in starts {
            let solution = dealt.solution();
            let puzzle = puzzle.with_start(solution.start.clone());
            match Generated::checked(puzzle, solution, budget)? {
                None => self.is_exhaustive = false,
                row => return Ok(row),
            }
        }
        limit.map_or(Ok(None), Err)
    }

    fn is_exhaustive(&self) -> bool {
        self.is_exhaustive && self.vain_tries.is_none()
    }

    fn vain_tries(&self) -> Option<u64> {
        self.vain_tries
    }

    fn advice(&self) -> Option<String> {
        Some(self.options.advice())
    }
}
