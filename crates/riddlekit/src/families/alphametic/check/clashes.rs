//! What is plainly wrong with the digits that a player has filled in so far.

use super::grid::Grid;
use super::marker::no_clashes;
use crate::InputError;
use crate::alphametic::Puzzle;

/// Digits that break a rule before any arithmetic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clashes {
    /// Each letter that shares its digit, starts a word with 0, or has one that the rules or a
    /// clue rule out.
    pub letters: Vec<String>,
    /// The first of those faults, in words.
    pub message: Option<String>,
}

/// The clashes among some digits, which are written as in an answer.
pub fn clashes(puzzle: &Puzzle, given: &str) -> Result<Clashes, InputError> {
    let problem = &*puzzle.0;
    let grid = Grid::given(problem, given)?;
    let letters = || (0..grid.digits.len()).filter(|&unknown| problem.is_letter(unknown));
    let clashes = |&letter: &usize| {
        grid.digits[letter].is_some_and(|digit| {
            problem.unknowns[letter].allowed >> digit & 1 == 0
                || !problem.rules.repeats
                    && letters().any(|other| other != letter && grid.digits[other] == Some(digit))
        })
    };
    let is_changed =
        |&(letter, clue): &(usize, u8)| grid.digits[letter].is_some_and(|digit| digit != clue);
    let against_clue = problem
        .clues()
        .find(is_changed)
        .map(|(letter, clue)| format!("{} is given as {clue}", problem.name(letter)));
    Ok(Clashes {
        letters: letters().filter(clashes).map(|letter| problem.name(letter).to_owned()).collect(),
        message: no_clashes(&grid).err().map(|verdict| verdict.message).or(against_clue),
    })
}
