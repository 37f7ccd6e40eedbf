//! Marking an answer by playing it. The search is asked only how short a solution can be.

mod blocks;
mod gap;
mod play;
mod read;
mod step;
mod ways;

use self::play::{Played, play};
pub(crate) use self::step::{after_line, count_moves};
use super::{Move, Puzzle, Report, SolveOptions, solve};
use crate::base::answer::{self, Checker, Judged, Response, Unfit};
use crate::base::named::named;
use crate::base::words::counted;
use crate::{Budget, InputError, Status};

/// The limits on a search that only adds a remark to a verdict, on a board larger than the
/// 15-puzzle's. They come to a few seconds.
const MOST_REMARK_BYTES: u64 = 256 << 20;
const MOST_REMARK_CHECKS: u64 = 4000;

/// On a board up to this size such a search has room for the tables of any 15-puzzle.
const SMALL_BOARD_CELLS: usize = 16;
const MOST_SMALL_BOARD_BYTES: u64 = 512 << 20;

/// Why an answer is wrong. When several apply, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It is past the limit on length.
    TooLong,
    /// It is no list of moves or positions.
    Unreadable,
    /// One of its moves is not allowed.
    IllegalMove,
    /// It does not end at the goal.
    Unfinished,
    /// It is longer than it need be, and a shortest one was asked for.
    NotShortest,
}

named!(
    Reason,
    "a reason",
    TooLong = "too_long",
    Unreadable = "unreadable",
    IllegalMove = "illegal_move",
    Unfinished = "unfinished",
    NotShortest = "not_shortest"
);

/// How to mark an answer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Accept only a solution with the fewest moves.
    pub shortest: bool,
    /// Search for the fewest moves, to say how far an answer is from them or from the goal. This is
    /// on by default, and gives up if the search is large. With it and `shortest` off, only the answer "no solution" takes a search.
    pub compare: bool,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { shortest: false, compare: true }
    }
}

/// The mark for an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// `Solved` if it is correct and `Impossible` if it is wrong. It is `Incomplete` if only a
    /// shortest solution counts, and the search for that length met a limit.
    pub status: Status,
    /// Why the answer is wrong.
    pub reason: Option<Reason>,
    /// The verdict in words, for whoever wrote the answer.
    pub message: String,
    /// The first illegal move, counted from 1 as the answer lists them.
    pub step: Option<usize>,
    /// How many moves the answer has, if all are legal. Those of blocks are counted in their metric.
    pub length: Option<usize>,
    /// Those moves, as they were read.
    pub moves: Vec<Move>,
    /// The fewest moves that solve the puzzle, for an answer that reaches the goal.
    pub shortest: Option<usize>,
    /// The fewest moves that would finish an answer that stops short.
    pub remaining: Option<usize>,
    /// Whether its moves are legal, and are more than a token.
    gets_somewhere: bool,
}

impl Judged for Verdict {
    fn status(&self) -> Status {
        self.status
    }

    fn reason_name(&self) -> Option<&'static str> {
        self.reason.map(Reason::name)
    }

    fn is_attempt(&self) -> bool {
        self.is_attempt()
    }

    fn is_unread(&self) -> bool {
        matches!(self.reason, Some(Reason::TooLong | Reason::Unreadable))
    }
}

impl Verdict {
    /// Whether the answer solves the puzzle.
    pub fn is_correct(&self) -> bool {
        self.status == Status::Solved
    }

    /// Whether all the moves are legal, and either reach the goal or pass through three new positions
    /// and end away from the start.
    pub fn is_attempt(&self) -> bool {
        self.is_correct() || self.gets_somewhere
    }

    /// Only a wrong answer keeps its reason.
    fn with_status(self, status: Status) -> Self {
        Self { status, reason: self.reason.filter(|_| status == Status::Impossible), ..self }
    }

    /// The message without the number of its move, for a player who makes one move at a time.
    pub fn detail(&self) -> &str {
        let opening = self.step.map(move_opening).unwrap_or_default();
        self.message.strip_prefix(&opening).unwrap_or(&self.message)
    }
}

fn move_opening(step: usize) -> String {
    format!("in move {step}, ")
}

impl Reason {
    fn because(self, message: impl Into<String>) -> Verdict {
        let (status, message) = (Status::Impossible, message.into());
        Verdict {
            status,
            reason: Some(self),
            message,
            step: None,
            length: None,
            moves: Vec::new(),
            shortest: None,
            remaining: None,
            gets_somewhere: false,
        }
    }
}

/// Marks a list of moves such as `2-3 4-2`, of pieces to move, of the one gap's moves such as
/// `U D L R`, of blocks with their ways such as `B+3` or `G down 2`, or of positions. The answer "no solution" is right if there is none.
///
/// ```
/// use riddlekit::Budget;
/// use riddlekit::board::{CheckOptions, Preset, check};
///
/// let coins = Preset::Coins.puzzle(None)?;
/// let verdict = check(&coins, "2-3 5-2", &CheckOptions::default(), &Budget::default());
/// assert_eq!(verdict.step, Some(2));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn check(puzzle: &Puzzle, answer: &str, options: &CheckOptions, budget: &Budget) -> Verdict {
    if answer.trim().is_empty() {
        return Examiner { puzzle, options, budget }.check(answer);
    }
    check_response(puzzle, &Response::read(answer), options, budget)
        .unwrap_or_else(|unfit| Reason::Unreadable.because(unfit.to_string()))
}

/// Marks the final answer of a response, if it has one.
pub(crate) fn check_response(
    puzzle: &Puzzle,
    response: &Response,
    options: &CheckOptions,
    budget: &Budget,
) -> Result<Verdict, Unfit> {
    response.judge(&Examiner { puzzle, options, budget })
}

/// The puzzle as it stands after some moves, written as an answer is.
pub fn replay(puzzle: &Puzzle, moves: &str) -> Result<Puzzle, InputError> {
    follow(puzzle, moves).map(|(end, _)| end).map_err(|verdict| InputError::new(verdict.message))
}

/// As [`replay`], with the moves that were made, or the verdict on the first that cannot be.
pub(crate) fn follow(puzzle: &Puzzle, moves: &str) -> Result<(Puzzle, Vec<Move>), Verdict> {
    play(&puzzle.start, moves).map(|played| (puzzle.with_start(played.end), played.moves))
}

struct Examiner<'a> {
    puzzle: &'a Puzzle,
    options: &'a CheckOptions,
    budget: &'a Budget,
}

impl Checker for Examiner<'_> {
    type Verdict = Verdict;

    fn reads(&self, line: &str) -> bool {
        read::is_notation(&self.puzzle.start, line)
    }

    fn check(&self, answer: &str) -> Verdict {
        let Played { end, moves, gets_somewhere } = match play(&self.puzzle.start, answer) {
            Ok(played) => played,
            Err(verdict) => return verdict,
        };
        let end = self.puzzle.with_start(end);
        let verdict = match end.is_solved() {
            true => Verdict { gets_somewhere: true, ..self.finished(moves.len()) },
            false => Verdict { gets_somewhere, ..self.unfinished(&end, moves.len()) },
        };
        Verdict { length: Some(moves.len()), moves, ..verdict }
    }

    fn check_denial(&self) -> Verdict {
        let options = SolveOptions { quick: true, ..SolveOptions::default() };
        let is_solvable = solve(self.puzzle, &options, self.budget).status.is_solved();
        let (status, message) = answer::mark_denial(is_solvable);
        Reason::Unreadable.because(message).with_status(status)
    }

    fn summed_up(&self, verdict: Verdict, number: &str) -> Option<Verdict> {
        verdict.length.is_none_or(|length| number.parse() == Ok(length)).then_some(verdict)
    }
}

impl Examiner<'_> {
    /// A search on which the verdict does not depend, and which must not hold it up.
    fn solve_briefly(&self, puzzle: &Puzzle) -> Report {
        let (budget, bytes) = match puzzle.start.cells.len() <= SMALL_BOARD_CELLS {
            true => (self.budget.clone(), MOST_SMALL_BOARD_BYTES),
            false => (self.budget.capped(MOST_REMARK_CHECKS), MOST_REMARK_BYTES),
        };
        let bytes = self.budget.memory().map_or(bytes, |given| given.min(bytes));
        solve(puzzle, &SolveOptions::default(), &budget.with_memory(bytes))
    }

    /// The fewest moves of a puzzle that an answer has solved, and how the search for them ended.
    fn fewest(&self) -> (Option<usize>, Status) {
        let report = match self.puzzle.fixed_length() {
            Some(length) => return (Some(length), Status::Solved),
            None if self.options.shortest => {
                solve(self.puzzle, &SolveOptions::default(), self.budget)
            }
            None => self.solve_briefly(self.puzzle),
        };
        (report.length, report.status)
    }

    fn unfinished(&self, end: &Puzzle, length: usize) -> Verdict {
        let rest = self.options.compare.then(|| self.solve_briefly(end));
        let remaining = rest.as_ref().and_then(|rest| rest.length);
        let outlook = match remaining {
            Some(length) => format!("{} from the goal", counted(length, "move")),
            None if rest.is_some_and(|rest| rest.status == Status::Impossible) => {
                "from which the goal cannot be reached".to_owned()
            }
            None => "which is not the goal".to_owned(),
        };
        let position = end.start.in_one_word().unwrap_or_else(|| end.start.to_string());
        let message = format!("after {} it is at {position}, {outlook}", counted(length, "move"));
        Verdict { remaining, ..Reason::Unfinished.because(message) }
    }

    fn finished(&self, length: usize) -> Verdict {
        let reaches = format!("it reaches the goal in {}", counted(length, "move"));
        if !self.options.compare && !self.options.shortest {
            return Reason::NotShortest.because(reaches).with_status(Status::Solved);
        }
        let (shortest, ending) = self.fewest();
        let (comparison, status) = match shortest {
            Some(fewest) if fewest == length => ("the fewest possible".to_owned(), Status::Solved),
            Some(fewest) => {
                (format!("{} more than the fewest, {fewest}", length - fewest), Status::Impossible)
            }
            None => ("and the search for a shorter way was not finished".to_owned(), ending),
        };
        let status = if self.options.shortest { status } else { Status::Solved };
        let verdict = Reason::NotShortest.because(format!("{reaches}, {comparison}"));
        Verdict { shortest, ..verdict.with_status(status) }
    }
}
