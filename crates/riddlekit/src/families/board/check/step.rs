//! One line of a game in progress.

use super::{Reason, Verdict, follow, read};
use crate::base::answer::without_latex;
use crate::board::{Position, Puzzle};

/// What is left to solve after a line, and how many moves that made.
pub(crate) fn after_line(puzzle: &Puzzle, line: &str) -> Result<(Puzzle, usize), Verdict> {
    match follow(puzzle, line) {
        Ok((_, moves)) if moves.is_empty() => {
            Err(Reason::Unreadable.because("there is no move in it"))
        }
        Ok((now, moves)) => Ok((now, moves.len())),
        Err(fault) if fault.step == Some(1) => {
            Err(Verdict { message: fault.detail().to_owned(), step: None, ..fault })
        }
        Err(fault) => Err(fault),
    }
}

/// How many moves a line lists, legal or not, if it can be read.
pub(crate) fn count_moves(position: &Position, line: &str) -> Option<usize> {
    let count = |text: &str| read::entries(position, text).ok().map(|entries| entries.len());
    count(line).or_else(|| count(&without_latex(line)))
}
