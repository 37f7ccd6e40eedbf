//! Marking an answer by playing it. The search is asked only how short a solution can be.

mod read;

use self::read::Entry;
use super::rules::Link;
use super::{Move, Position, Puzzle, SolveOptions, solve};
use crate::base::named::named;
use crate::base::text::quoted;
use crate::base::words::counted;
use crate::{Budget, InputError, Status};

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
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Accept only a solution with the fewest moves.
    pub shortest: bool,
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
    /// The first illegal move, counted from 1.
    pub step: Option<usize>,
    /// How many moves the answer has, if all are legal.
    pub length: Option<usize>,
    /// The fewest moves that solve the puzzle, for an answer that reaches the goal.
    pub shortest: Option<usize>,
    /// The fewest moves that would finish an answer that stops short.
    pub remaining: Option<usize>,
}

impl Verdict {
    /// Whether the answer solves the puzzle.
    pub fn is_correct(&self) -> bool {
        self.status == Status::Solved
    }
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
            shortest: None,
            remaining: None,
        }
    }
}

/// Marks a list of moves such as `2-3 4-2`, of pieces to move, or of positions. The answer "no
/// solution" is right if there is none.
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
    if crate::base::answer::denies(answer) {
        let is_solvable = match solve(puzzle, &SolveOptions::default(), budget).status {
            Status::Incomplete(limit) => Err(limit),
            status => Ok(status == Status::Solved),
        };
        let (status, message) = crate::base::answer::mark_denial(is_solvable);
        let verdict = Reason::Unreadable.because(message);
        return Verdict {
            status,
            reason: verdict.reason.filter(|_| status == Status::Impossible),
            ..verdict
        };
    }
    let (end, length) = match play(&puzzle.start, answer) {
        Ok((end, length)) => (puzzle.with_start(end), length),
        Err(verdict) => return verdict,
    };
    let (moves, solve) =
        (counted(length, "move"), |puzzle| solve(puzzle, &SolveOptions::default(), budget));
    if !end.is_solved() {
        let rest = solve(&end);
        let outlook = match rest.length {
            Some(length) => format!(", {} from the goal", counted(length, "move")),
            None if rest.status == Status::Impossible => {
                ", from which the goal cannot be reached".to_owned()
            }
            None => ", which is not the goal".to_owned(),
        };
        let verdict =
            Reason::Unfinished.because(format!("after {moves} it is at {}{outlook}", end.start));
        return Verdict { length: Some(length), remaining: rest.length, ..verdict };
    }
    let best = solve(puzzle);
    let (comparison, status) = match best.length {
        Some(fewest) if fewest == length => ("the fewest possible".to_owned(), Status::Solved),
        Some(fewest) => {
            (format!("{} more than the fewest, {fewest}", length - fewest), Status::Impossible)
        }
        None => ("and the search for a shorter way was not finished".to_owned(), best.status),
    };
    let status = if options.shortest { status } else { Status::Solved };
    let verdict =
        Reason::NotShortest.because(format!("it reaches the goal in {moves}, {comparison}"));
    let reason = verdict.reason.filter(|_| status == Status::Impossible);
    Verdict { status, reason, length: Some(length), shortest: best.length, ..verdict }
}

/// The puzzle as it stands after some moves, written as an answer is.
pub fn replay(puzzle: &Puzzle, moves: &str) -> Result<Puzzle, InputError> {
    let (end, _) =
        play(&puzzle.start, moves).map_err(|verdict| InputError::new(verdict.message))?;
    Ok(puzzle.with_start(end))
}

/// The position that an answer ends at, and its number of moves.
fn play(start: &Position, answer: &str) -> Result<(Position, usize), Verdict> {
    let (entries, mut position) = (read::entries(start, answer)?, start.clone());
    for (step, entry) in (1..).zip(&entries) {
        let illegal = |why| Verdict {
            step: Some(step),
            ..Reason::IllegalMove.because(format!("in move {step}, {why}"))
        };
        let found = match entry {
            Entry::Cells(from, to) => move_of_cells(&position, *from, *to),
            Entry::Said(word, from, to) => move_of_cells(&position, *from, *to)
                .and_then(|step| misnamed(&position, word, *from).map_or(Ok(step), Err)),
            Entry::Piece(name) => only_move(&position, name),
            Entry::Position(next) => move_between(&position, next),
        };
        position = position
            .after(found.map_err(illegal)?)
            .expect("the move was found among the legal ones");
    }
    Ok((position, entries.len()))
}

fn move_of_cells(position: &Position, from: usize, to: usize) -> Result<Move, String> {
    position.find_move(from, to).ok_or_else(|| objection(position, from, to))
}

/// The objection, if a word names a piece and the cell holds another.
fn misnamed(position: &Position, word: &str, cell: usize) -> Option<String> {
    let is_named = |name: &str| name.to_lowercase() == word;
    let held = position.piece(cell).filter(|name| !is_named(name))?;
    let named =
        (1..=position.cells.len()).filter_map(|it| position.piece(it)).find(|it| is_named(it))?;
    Some(format!("cell {cell} holds {}, not {}", quoted(held), quoted(named)))
}

/// Why there is no move between two cells.
fn objection(position: &Position, from: usize, to: usize) -> String {
    if let Some(cell) =
        [from, to].into_iter().find(|cell| !(1..=position.cells.len()).contains(cell))
    {
        return format!("there is no cell {cell}: they run from 1 to {}", position.cells.len());
    }
    let Some(piece) = position.piece(from).map(quoted) else {
        return format!("cell {from} is empty");
    };
    let links = &position.board.links;
    let is_own = |link: &&Link| {
        link.to + 1 == to && links.sets[link.movers][usize::from(position.cells[from - 1])]
    };
    match links.from(from - 1).iter().find(is_own).and_then(|link| link.over) {
        _ if position.piece(to).is_some() => format!("cell {to} is not empty"),
        Some(over) => match position.piece(over + 1) {
            Some(hurdle) => format!("{piece} may not jump over {}", quoted(hurdle)),
            None => format!("there is no piece in cell {} to jump over", over + 1),
        },
        None => format!("{piece} may not move from cell {from} to cell {to}"),
    }
}

fn only_move(position: &Position, name: &str) -> Result<Move, String> {
    let mut moves =
        position.moves().into_iter().filter(|step| position.piece(step.from) == Some(name));
    match (moves.next(), moves.next()) {
        (Some(step), None) => Ok(step),
        (Some(one), Some(other)) => Err(format!("{} could mean {one} or {other}", quoted(name))),
        _ => Err(format!("{} cannot move", quoted(name))),
    }
}

fn move_between(position: &Position, next: &Position) -> Result<Move, String> {
    let changed: Vec<usize> =
        (1..=next.cells.len()).filter(|&cell| position.piece(cell) != next.piece(cell)).collect();
    let pairs = || changed.iter().flat_map(|&from| changed.iter().map(move |&to| (from, to)));
    let leads_there =
        |&step: &Move| position.after(step).is_some_and(|after| after.cells == next.cells);
    if changed.len() <= 3
        && let Some(step) =
            pairs().filter_map(|(from, to)| position.find_move(from, to)).find(leads_there)
    {
        return Ok(step);
    }
    match changed[..] {
        [] => Err("nothing moves".to_owned()),
        [a, b] if position.piece(a) == next.piece(b) && position.piece(b) == next.piece(a) => {
            let (from, to) = if position.piece(a).is_some() { (a, b) } else { (b, a) };
            match position.find_move(from, to) {
                Some(_) => Err("the piece that is jumped must be removed".to_owned()),
                None => Err(objection(position, from, to)),
            }
        }
        _ => Err(format!("no one move leads from {position} to {next}")),
    }
}
