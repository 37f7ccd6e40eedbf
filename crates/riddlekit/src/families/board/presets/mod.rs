//! Well-known puzzles. Each is a puzzle file like a user's own.

use super::{Position, Puzzle, Rules};
use crate::InputError;
use crate::base::named::named;

const MOST_A_SIDE: usize = 1000;

/// A built-in puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// Pennies and dimes change ends of a row. It has a size.
    Coins,
    /// Toads and frogs change ends, and never go back. It has a size.
    Toads,
    /// Guarini's knights.
    Guarini,
    /// The 8-puzzle.
    Eight,
    /// Peg solitaire on a triangle.
    Triangle,
    /// Peg solitaire on the English cross.
    English,
}

named!(
    Preset,
    "a preset",
    Coins = "coins",
    Toads = "toads",
    Guarini = "guarini",
    Eight = "eight",
    Triangle = "triangle",
    English = "english"
);

impl Preset {
    /// What the puzzle is, in a line.
    pub fn about(self) -> String {
        let file = self.toml(None).expect("every preset has a default size");
        file.lines()
            .find_map(|line| line.strip_prefix("about = "))
            .unwrap_or_default()
            .trim_matches('"')
            .to_owned()
    }

    /// The puzzle. `size` is how many pieces stand on the left and on the right, if it has sides.
    pub fn puzzle(self, size: Option<(usize, usize)>) -> Result<Puzzle, InputError> {
        Puzzle::from_toml(&self.toml(size)?)
    }

    /// The same, with no piece going back. Only a row has a way forward.
    pub fn forward_only(self, size: Option<(usize, usize)>) -> Result<Puzzle, InputError> {
        let puzzle = self.puzzle(size)?;
        let (Self::Coins | Self::Toads, Some(goal)) = (self, puzzle.goal()) else {
            return Err(InputError::new(format!("only a row can be forward only, and not {self}")));
        };
        Puzzle::new(Position::parse(&puzzle.start().to_string(), Rules::RowForward)?, &goal)
    }

    /// The puzzle as a file, to start one's own from.
    pub fn toml(self, size: Option<(usize, usize)>) -> Result<String, InputError> {
        let file = match self {
            Self::Coins => {
                return swap(
                    "Gardner's pennies and dimes change ends of a row",
                    ["1", "10"],
                    "row",
                    size.unwrap_or((2, 2)),
                );
            }
            Self::Toads => {
                return swap(
                    "Toads and frogs change ends, and never go back",
                    ["T", "F"],
                    "row-forward",
                    size.unwrap_or((3, 3)),
                );
            }
            _ if size.is_some() => {
                return Err(InputError::new(format!("the preset {self} has only one size")));
            }
            Self::Guarini => include_str!("guarini.toml"),
            Self::Eight => include_str!("eight.toml"),
            Self::Triangle => include_str!("triangle.toml"),
            Self::English => include_str!("english.toml"),
        };
        Ok(file.to_owned())
    }
}

fn swap(
    about: &str,
    [left, right]: [&str; 2],
    rules: &str,
    (lefts, rights): (usize, usize),
) -> Result<String, InputError> {
    if ![lefts, rights].iter().all(|count| (1..=MOST_A_SIDE).contains(count)) {
        return Err(InputError::new(format!("a side has from 1 to {MOST_A_SIDE} pieces")));
    }
    let (left, right) = (vec![left; lefts].join(" "), vec![right; rights].join(" "));
    Ok(format!(
        "version = 1\nabout = \"{about}\"\nstart = \"{left} _ {right}\"\ngoal = \"{right} _ {left}\"\nrules = \"{rules}\"\n"
    ))
}
