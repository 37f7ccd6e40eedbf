//! The search of digit puzzles, which allow more than + − × ÷ or limit order and brackets. It shares
//! no hot path with the search of the classic games. `ARCHITECTURE.md` shows how its parts fit.

mod backward;
mod cost;
mod engine;
mod estimate;
mod fewest;
mod forward;
mod grade;
mod grammar;
mod hand;
mod ladder;
mod listing;
mod rational;
mod search;
mod simplest;
mod sweep;
mod table;

pub use fewest::{Fewest, fewest};
pub(super) use grade::{grade_of, reasons};
pub use table::{Table, TableOptions, TableRow, table};

use self::engine::engine;
use self::ladder::Effort;
use self::search::Purpose;
use super::{Distinct, Expression, Puzzle, Rules};
use crate::{Budget, Limit, Number};

/// The steps that may go into a listing that was not asked for, or into the nearest value. They take
/// a second or two.
const UNASKED_WORK: u64 = 50_000_000;

/// The same for the fewest steps, which take a look at every solution.
const SHORTEST_WORK: u64 = 4 * UNASKED_WORK;

/// The simplest solution, where a short search can prove that; or else some solution.
pub(super) fn first(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    solve_one(puzzle, Effort::Simplest, budget)
}

/// The solution that is quickest to find.
pub(super) fn any(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    solve_one(puzzle, Effort::Any, budget)
}

/// A solution with the fewest steps.
pub(super) fn shortest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    let mut engine = engine(puzzle, Purpose::Shortest, budget)?;
    engine.allow(Some(SHORTEST_WORK));
    engine.simplest(puzzle.target())
}

/// A solution, if a short search finds one.
pub(super) fn briefly(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    solve_one(puzzle, Effort::Brief, budget)
}

/// Whether a hand makes each of some integers, which rise.
pub(super) fn reachable(
    numbers: &[Number],
    targets: &[Number],
    rules: Rules,
    budget: &Budget,
) -> Result<Vec<bool>, Limit> {
    let hand = Puzzle::new(numbers.to_vec(), 0.into(), rules).map_err(|_| Limit::Size)?;
    let mut rows: Vec<_> = targets
        .iter()
        .map(|target| TableRow { target: target.clone(), expression: None })
        .collect();
    ladder::settle(&hand, &mut rows, Effort::Any, budget)?;
    Ok(rows.iter().map(|row| row.expression.is_some()).collect())
}

fn solve_one(
    puzzle: &Puzzle,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Expression>, Limit> {
    let mut row = [TableRow { target: puzzle.target().clone(), expression: None }];
    ladder::settle(puzzle, &mut row, effort, budget)?;
    Ok(row[0].expression.take())
}

/// One solution of each class, the simplest first. Unless they were asked for, too many of them end
/// the search with [`Limit::Size`].
pub(super) fn every(
    puzzle: &Puzzle,
    distinct: Distinct,
    is_asked_for: bool,
    budget: &Budget,
) -> Result<Vec<Expression>, Limit> {
    let purpose = if matches!(distinct, Distinct::Tree | Distinct::Text) {
        Purpose::Trees
    } else {
        Purpose::Values
    };
    let mut engine = engine(puzzle, purpose, budget)?;
    engine.allow((!is_asked_for).then_some(UNASKED_WORK));
    engine.every(puzzle.target(), distinct)
}

/// The value that is nearest to the target. It takes a look at every value, which is refused for a
/// large hand.
pub(super) fn nearest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Number>, Limit> {
    let mut engine = engine(puzzle, Purpose::Values, budget)?;
    engine.allow(Some(UNASKED_WORK));
    engine.nearest(puzzle.target())
}
