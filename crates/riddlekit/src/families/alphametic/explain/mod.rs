//! Solving a sum as a person does, with a reason for each step.
//!
//! A [`board`] holds what is known. Each column is a [`line`], on which [`moves`] make deductions.
//! [`proof`] strings them together and splits into cases, [`trim`] drops those that prove not to be
//! needed, and [`story`] and [`words`] tell the rest.

mod board;
mod line;
mod moves;
pub(super) mod proof;
mod story;
mod trim;
mod words;

pub(super) use self::board::Sheet;
use self::proof::{End, Prover};
use super::check::grid::{Grid, in_given};
use super::check::marker::no_clashes;
use super::{Puzzle, SolveOptions, solve};
use crate::base::budget::Meter;
use crate::base::named::named;
use crate::{Budget, ExplainOptions, InputError, Status, Want};

/// A puzzle with more solutions is not split into cases.
const MOST_SOLUTIONS: u64 = 12;

/// An explanation with more cases stops at the first split.
const MOST_CASES: usize = 2000;

/// A kind of step, from the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Restates the puzzle or its result.
    Remark,
    /// A total is longer than the words that are added.
    Carry,
    /// Works out a column with at most one unknown letter.
    Column,
    /// A letter has one digit left.
    Elimination,
    /// A letter is on both sides of a column.
    Cancel,
    /// Odd and even.
    Parity,
    /// The most or least that a column can make.
    Bounds,
    /// A carry would make two letters the same digit.
    Different,
    /// A digit has one letter left, or two letters have two digits between them.
    Pigeonhole,
    /// Lists the few ways to fill a column.
    Listing,
    /// Puts what one column says into another.
    Substitution,
    /// Supposes a value, or sums up the values that failed.
    Case,
}

named!(
    Technique,
    "a technique",
    Remark = "remark",
    Carry = "carry",
    Column = "column",
    Elimination = "elimination",
    Cancel = "cancel",
    Parity = "parity",
    Bounds = "bounds",
    Different = "different",
    Pigeonhole = "pigeonhole",
    Listing = "listing",
    Substitution = "substitution",
    Case = "case",
);

/// What a fact is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A letter.
    Letter(String),
    /// A `?`, counted from 1 in reading order.
    Hidden(usize),
    /// The carry out of a column, counted from 1 at the units.
    Carry(usize),
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Letter(letter) => f.write_str(letter),
            Self::Hidden(number) => write!(f, "?{number}"),
            Self::Carry(column) => write!(f, "c{column}"),
        }
    }
}

/// The values that are left to a letter or a carry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// The letter or carry.
    pub subject: Subject,
    /// In rising order. With none, the case is a dead end.
    pub values: Vec<i64>,
}

/// One deduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The kind of reasoning.
    pub technique: Technique,
    /// How many suppositions it rests on, its own included.
    pub depth: usize,
    /// Whether its facts are supposed, for the steps that follow at this depth or deeper.
    pub supposes: bool,
    /// Whether it shows that its suppositions lead to no solution.
    pub is_dead_end: bool,
    /// What it shows or supposes.
    pub facts: Vec<Fact>,
    /// The reason and the conclusion, in words.
    pub text: String,
}

/// The way to a puzzle's solutions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the puzzle has a solution that keeps the given digits, or else the limit that was met.
    pub status: Status,
    /// What to know before the steps: how they write carries, and the like.
    pub preface: Vec<String>,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// How many more steps there are than were asked for.
    pub withheld: usize,
}

/// Explains a sum or difference. Any other puzzle is refused, with the part that is not explained.
///
/// ```
/// use riddlekit::alphametic::explain;
/// use riddlekit::{Budget, ExplainOptions};
///
/// let puzzle = "SEND+MORE=MONEY".parse()?;
/// let explanation = explain(&puzzle, &ExplainOptions::default(), &Budget::default())?;
/// assert!(explanation.steps[0].text.starts_with("MONEY is longer than SEND and MORE"));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn explain(
    puzzle: &Puzzle,
    options: &ExplainOptions,
    budget: &Budget,
) -> Result<Explanation, InputError> {
    let sheet = Sheet::of(&puzzle.0)?;
    let grid = Grid::given(&puzzle.0, options.given.as_deref().unwrap_or_default())?;
    no_clashes(&grid).map_err(in_given)?;
    let (mut board, given) = (sheet.blank_board(), grid.filled());
    for &(unknown, digit) in &given {
        board.apply(board::Var::Unknown(unknown), board::Values::Digits(1 << digit));
    }
    let few = SolveOptions {
        want: Some(Want::Count),
        limit: Some(MOST_SOLUTIONS),
        ..SolveOptions::default()
    };
    let report = solve(&puzzle.narrowed(&given), &few, budget);
    let meter = Meter::new(budget);
    let mut proof =
        Prover::new(&meter, if report.count.is_some() { MOST_CASES } else { 0 }).prove(&board);
    let mut status = report.status;
    match proof.end {
        End::Stopped(limit) if report.count.is_some() => status = Status::Incomplete(limit),
        End::Stopped(_) => {}
        _ => trim::trim(&mut proof, &board, &meter),
    }
    let mut steps = story::tell(&proof, &board);
    if report.count.is_none() && status == Status::Solved {
        steps.push(story::many_solutions(MOST_SOLUTIONS));
    }
    let shown = options.hints.unwrap_or(usize::MAX);
    if matches!(status, Status::Incomplete(_)) && shown <= steps.len() {
        status = report.status;
    }
    let withheld = steps.len().saturating_sub(shown);
    steps.truncate(shown);
    Ok(Explanation { status, preface: words::preface(&sheet), steps, withheld })
}
