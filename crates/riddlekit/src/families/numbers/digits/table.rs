//! The simplest way from one hand to each of many targets.

use std::ops::RangeInclusive;

use super::engine::engine;
use super::ladder::{self, Effort};
use super::search::Purpose;
use super::sweep::Found;
use crate::base::budget::Meter;
use crate::numbers::survey::length;
use crate::numbers::{Expression, Puzzle, Rules};
use crate::{Budget, InputError, Limit, Number, Status};

/// About what a row takes, in a host's objects too.
const ROW_BYTES: usize = 400;

/// Which table to make.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// `None` means every positive integer that can be made.
    pub targets: Option<RangeInclusive<i64>>,
    /// Only count the targets that can be made, and give no rows.
    pub count: bool,
}

/// What a hand makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// [`Status::Solved`] once every target is settled, however many can be made.
    pub status: Status,
    /// How many targets can be made, if all were settled.
    pub made: Option<u64>,
    /// The targets in rising order. A stopped table has only those that it had found a way to.
    pub rows: Vec<TableRow>,
}

/// A target of a [`Table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRow {
    /// The number to make.
    pub target: Number,
    /// The simplest way to it, or `None` if there is proved to be none.
    pub expression: Option<Expression>,
}

/// Finds the simplest way to each target: with + − × ÷ if it can be, or else with joining too, then
/// with points, powers and a leading minus, and last with roots and factorials. Over a million
/// targets are an error.
///
/// ```
/// use riddlekit::numbers::{Game, TableOptions, parse_hand, table};
///
/// let mut options = TableOptions::default();
/// options.targets = Some(1..=100);
/// let fours = table(&parse_hand("4 4 4 4")?, Game::Digits.rules(), &options, &Default::default())?;
/// assert_eq!(fours.made, Some(97));
/// assert_eq!(fours.rows[9].expression.as_ref().unwrap().to_string(), "(44 - 4) / 4");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn table(
    numbers: &[Number],
    rules: Rules,
    options: &TableOptions,
    budget: &Budget,
) -> Result<Table, InputError> {
    let hand = Puzzle::new(numbers.to_vec(), 0.into(), rules)?;
    let (mut rows, mut made) = (Vec::new(), 0);
    let ended = match &options.targets {
        Some(targets) => {
            let bytes =
                length(targets, "the targets").map_err(|error| error.about("targets"))? * ROW_BYTES;
            let effort = if options.count { Effort::Any } else { Effort::Simplest };
            let ended = Meter::new(budget).claim(bytes).and_then(|()| {
                rows.extend(
                    targets
                        .clone()
                        .map(|target| TableRow { target: target.into(), expression: None }),
                );
                ladder::settle(&hand, &mut rows, effort, budget)
            });
            made = rows.iter().filter(|row| row.expression.is_some()).count() as u64;
            ended
        }
        None => every_positive_integer(&hand, options.count, budget, &mut |target, expression| {
            made += 1;
            rows.extend(expression.is_some().then_some(TableRow { target, expression }));
        }),
    };
    rows.retain(|row| !options.count && (ended.is_ok() || row.expression.is_some()));
    rows.sort_unstable_by(|a, b| a.target.cmp(&b.target));
    Ok(Table {
        status: ended.map_or_else(Status::Incomplete, |()| Status::Solved),
        made: ended.is_ok().then_some(made),
        rows,
    })
}

fn every_positive_integer(
    hand: &Puzzle,
    only_counts: bool,
    budget: &Budget,
    found: Found,
) -> Result<(), Limit> {
    let purpose = if only_counts { Purpose::Values } else { Purpose::Simplest };
    engine(hand, purpose, budget)?.integers((1, None), found)
}
