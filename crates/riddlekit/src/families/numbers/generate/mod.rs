//! Making sets of number puzzles.
//!
//! [`hands`] and [`games`] number every game, [`order`] shuffles those numbers, [`lanes`] walks through them,
//! and [`label`] asks the solver about each. [`disguise`] puts first the unsolvable games that look
//! solvable, and [`effort`] estimates the work, for a set to give up by.

mod disguise;
mod effort;
mod games;
mod hands;
mod label;
mod lanes;
mod order;
mod regression;
mod targets;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::games::Games;
use self::lanes::{Lanes, Plan};
use self::targets::Targets;
use super::grade::{MOST_GRADED, is_graded};
use super::puzzle::check_size;
use super::{Expression, Game, Pool, Puzzle, Rules, Usage};
use crate::base::selection::Selection;
use crate::base::stream::{Kind, Source, Stream};
use crate::{Budget, Count, Grade, InputError, Limit};

/// Which puzzles to make. The default is every hand of the 24 game that can be solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The rules.
    pub rules: Rules,
    /// What the hands are dealt from.
    pub pool: Pool,
    /// How many of Countdown's 25, 50, 75 and 100 a hand has, or `None` for any number.
    pub large: Option<RangeInclusive<usize>>,
    /// How many numbers a hand has. Each size is about as common as the next.
    pub sizes: RangeInclusive<usize>,
    /// The targets.
    pub targets: RangeInclusive<i64>,
    /// Of the puzzles that can be solved, keep only those of this grade.
    pub grade: Option<Grade>,
    /// Count each puzzle's distinct solutions.
    pub count: bool,
    /// How many to make, and from which split and shard.
    pub selection: Selection,
}

impl From<Game> for GenerateOptions {
    fn from(game: Game) -> Self {
        Self {
            rules: game.rules(),
            pool: game.pool(),
            large: None,
            sizes: game.size()..=game.size(),
            targets: game.targets(),
            grade: None,
            count: false,
            selection: Selection::default(),
        }
    }
}

impl GenerateOptions {
    /// About how many of its puzzles can be graded in a second, if they have grades.
    pub(crate) fn graded_a_second(&self) -> Option<u64> {
        let size = *self.sizes.end();
        is_graded(size, self.rules).then(|| 1_000_000 / effort::to_grade(size, self.rules))
    }
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Game::default().into()
    }
}

/// A puzzle, and what the solver says of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A solution that the checker has accepted, or `None` if there is proved to be none.
    pub solution: Option<Expression>,
    /// The grade of a puzzle that can be solved and has at most eight numbers.
    pub grade: Option<Grade>,
    /// The score behind that grade.
    pub score: Option<f64>,
    /// Whether it has solutions, and each of them passes through a fraction.
    pub needs_fractions: bool,
    /// The number of distinct solutions, if that was asked for.
    pub count: Option<Count>,
    pub(crate) may_be_unsolvable: bool,
}

impl Generated {
    /// The task in words, for a language model. It speaks of "no solution" if the set mixes in
    /// puzzles that have none.
    pub fn prompt(&self) -> String {
        self.puzzle.prompt(self.may_be_unsolvable)
    }
}

/// Starts a set in which no game comes twice, even with its numbers in another order, unless
/// the rules keep that order. Every solvable
/// game is as likely as the next, and the unsolvable ones are picked to look like those. It takes
/// the same memory however long it is, and gives up after some seconds of work that bring no puzzle.
///
/// Where numbers may be left out, the two splits have different targets, so that no solution in one
/// solves a puzzle of the other. Too few targets for that are an error.
pub fn generate(options: &GenerateOptions) -> Result<Stream<Generated>, InputError> {
    let (&least, &most) = (options.sizes.start(), options.sizes.end());
    check_size(least).and(check_size(most))?;
    if least > most {
        return Err(InputError::new(format!(
            "the sizes {least}..{most} are none: put the lower end first"
        )));
    }
    if options.grade.is_some() && !is_graded(most, options.rules) {
        return Err(InputError::new(format!(
            "only hands of up to {MOST_GRADED} numbers are graded"
        )));
    }
    let mut by_puzzle = options.selection;
    let by_target = by_puzzle.split.take_if(|_| options.rules.usage == Usage::Any);
    let games = Games::new(options, Targets::new(&options.targets, by_target)?)?;
    // A row gives the bound that it was searched under, so that "no solution" is true of its rules.
    let rules = Rules { bound: options.rules.search_bound(), ..options.rules };
    let hand = games.heaviest(most).into_iter().map(Into::into).collect();
    let nearest = 0.max(*options.targets.start()).min(*options.targets.end());
    let is_hopeless = effort::is_out_of_reach(&Puzzle::new(hand, nearest.into(), rules)?);
    let plan =
        Arc::new(Plan { options: GenerateOptions { rules, ..options.clone() }, games, by_puzzle });
    Stream::new(&options.selection, |kind, seed| {
        let lanes = Lanes::new(plan.clone(), kind, seed);
        match kind {
            Kind::Solvable if is_hopeless => Box::new(Hopeless { advice: lanes.advice() }),
            _ => Box::new(lanes),
        }
    })
}

/// The solvable games of a deal in which no hand is large enough for any target.
struct Hopeless {
    advice: Option<String>,
}

impl Source<Generated> for Hopeless {
    fn next(&mut self, _: u64, _: &Budget) -> Result<Option<Generated>, Limit> {
        Ok(None)
    }

    fn is_exhaustive(&self) -> bool {
        true
    }

    fn advice(&self) -> Option<String> {
        self.advice.clone()
    }
}
