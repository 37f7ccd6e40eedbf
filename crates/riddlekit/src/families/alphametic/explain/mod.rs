//! Solving a sum as a person does, with a reason for each step.
//!
//! A [`board`] holds what is known of the sum on a [`sheet`]. Each column is a [`line`], on which
//! [`moves`] make deductions, and a [`table`] follows a few cases through several columns. [`proof`]
//! searches among the [`choices`] for a short way to the end, [`trim`] drops what proves not to be
//! needed, and [`story`] tells the rest, in [`words`] and with a [`picture`].

mod board;
mod choices;
mod line;
mod moves;
mod picture;
mod proof;
mod sheet;
mod story;
mod table;
mod trim;
mod values;
mod ways;
mod words;

use self::board::Board;
use self::moves::STEP;
use self::proof::Prover;
pub(super) use self::sheet::Sheet;
use super::check::grid::{Grid, in_given};
use super::check::marker::no_clashes;
use super::{Puzzle, SolveOptions, solve};
use crate::base::budget::Meter;
use crate::base::named::named;
use crate::{Budget, ExplainOptions, InputError, Limit, Status, Want};

/// A puzzle with more solutions is not split into cases.
const MOST_SOLUTIONS: u64 = 12;

/// An explanation whose first draft has more steps stops at the first split.
const MOST_STEPS: usize = 10_000;

/// How many boards the search for a shorter proof looks at, with up to this many letters and columns.
const SEARCH_LOOKS: usize = 8000;
const USUAL_SIZE: usize = 20;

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
    /// A value would make two letters the same digit.
    Different,
    /// A digit has one letter left, or two letters have two digits between them.
    Pigeonhole,
    /// Lists the few ways to fill a column.
    Listing,
    /// Uses a condition beside the sum.
    Condition,
    /// Takes two columns together, so that a letter cancels.
    Substitution,
    /// Follows a few cases through a few columns, a row each.
    Table,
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
    Condition = "condition",
    Substitution = "substitution",
    Table = "table",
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
    /// The table that the text speaks of.
    pub table: Option<CaseTable>,
    /// The sum as it stands after the step, in lines for a font of fixed width.
    pub picture: Option<String>,
}

/// A few cases, and how each of them ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseTable {
    /// The letters and carries, and `Result` if a row fails.
    pub headings: Vec<String>,
    /// A cell for each heading. Those that a row does not reach are empty.
    pub rows: Vec<Vec<String>>,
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

/// Explains a sum, a difference or a product by one digit, with any conditions beside it. Any other
/// puzzle is refused, with the part that is not explained.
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
    let given = grid.filled();
    let board = Board::new(&sheet, &given);
    let few = SolveOptions {
        want: Some(Want::Count),
        limit: Some(MOST_SOLUTIONS),
        ..SolveOptions::default()
    };
    let report = solve(&puzzle.narrowed(&given), &few, budget);
    let meter = Meter::new(budget);
    let mut status = report.status;
    let proof = match report.count.as_ref().map(|_| shortest(&board, &meter)) {
        Some(Ok(proof)) => Ok(proof),
        stopped => {
            status = stopped.and_then(Result::err).map_or(status, Status::Incomplete);
            Prover::new(&meter, MOST_STEPS).opening(&board)
        }
    };
    status = proof.as_ref().map_or_else(|&limit| Status::Incomplete(limit), |_| status);
    let mut steps = proof.map_or_else(|_| Vec::new(), |proof| story::tell(&proof, &board));
    if report.count.is_none() && status == Status::Solved {
        steps.push(story::many_solutions(MOST_SOLUTIONS));
    }
    if report.count.is_some() && report.found > 1 && status == Status::Solved {
        steps.push(story::all_solutions(report.found));
    }
    let shown = options.hints.unwrap_or(usize::MAX);
    if matches!(status, Status::Incomplete(_)) && shown <= steps.len() {
        status = report.status;
    }
    let withheld = steps.len().saturating_sub(shown);
    steps.truncate(shown);
    Ok(Explanation { status, preface: words::preface(&sheet), steps, withheld })
}

fn shortest(board: &Board, meter: &Meter) -> Result<proof::Proof, Limit> {
    let first = Prover::new(meter, MOST_STEPS).first(board)?;
    // A look at a board costs about the square of its size.
    let size = board.open_unknowns().count() + board.sheet.columns.len();
    let looks = SEARCH_LOOKS * USUAL_SIZE.pow(2) / size.max(USUAL_SIZE).pow(2);
    let mut proof = Prover::new(meter, looks).shorter(board)?.unwrap_or(first);
    trim::trim(&mut proof, board, meter);
    Ok(proof)
}

/// The work of a solver who takes each step that looks best, with no hindsight.
pub(super) struct Effort {
    /// In plain steps.
    pub work: f64,
    pub hardest: Technique,
}

impl Effort {
    /// It is [`Limit::Size`] if that takes more than this many steps.
    pub fn of(sheet: &Sheet, most_steps: usize, meter: &Meter) -> Result<Self, Limit> {
        let proof = Prover::new(meter, most_steps).first(&Board::new(sheet, &[]))?;
        Ok(Self { work: f64::from(proof.cost) / f64::from(STEP), hardest: proof.hardest })
    }
}
