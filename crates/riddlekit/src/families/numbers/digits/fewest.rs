//! The fewest copies of one number that make a target, as in the game Tchisla.

use super::engine::engine;
use super::hand::MOST_NUMBERS;
use super::search::Purpose;
use crate::base::budget::Meter;
use crate::numbers::{Expression, Extra, Extras, Puzzle, Rules, Usage};
use crate::{Budget, Limit, Number, Status};

/// Up to this many copies, finding the simplest solution adds no time that anyone would notice.
const MOST_SIMPLIFIED: usize = 5;

/// What [`fewest`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fewest {
    /// How it ended.
    pub status: Status,
    /// The fewest copies that make the target.
    pub copies: Option<usize>,
    /// A way to make it with so many.
    pub expression: Option<Expression>,
    /// Up to this many copies are proved too few.
    pub ruled_out: usize,
}

impl Fewest {
    /// Tchisla's rules: + − × ÷, joining, powers, square roots and factorials.
    pub fn usual_rules() -> Rules {
        let allow = Extras::of(&[Extra::Join, Extra::Power, Extra::Root, Extra::Factorial]);
        Rules { allow, ..Rules::default() }
    }
}

/// Searches one copy in full, then two, and so on up to 30. So the first that succeeds is the fewest.
///
/// ```
/// use riddlekit::numbers::{Fewest, fewest};
///
/// let found = fewest(&9.into(), &100.into(), Fewest::usual_rules(), &Default::default());
/// assert_eq!(found.copies, Some(4));
/// assert_eq!(found.expression.unwrap().to_string(), "9 / 9 + 99");
/// ```
pub fn fewest(digit: &Number, target: &Number, rules: Rules, budget: &Budget) -> Fewest {
    let rules = Rules { usage: Usage::All, ..rules };
    let ended = |status, ruled_out| Fewest { status, copies: None, expression: None, ruled_out };
    for copies in 1..=MOST_NUMBERS {
        Meter::new(budget).report("trying more copies", copies as u64 - 1, MOST_NUMBERS as u64);
        let puzzle = Puzzle::new(vec![digit.clone(); copies], target.clone(), rules)
            .expect("so few are a hand");
        match solution(&puzzle, budget) {
            Ok(None) => {}
            Ok(expression) => {
                return Fewest {
                    copies: Some(copies),
                    expression,
                    ..ended(Status::Solved, copies - 1)
                };
            }
            Err(limit) => return ended(Status::Incomplete(limit), copies - 1),
        }
    }
    // Past the bound only a numeral will do, and one with more copies has too many digits.
    let is_past_bound = rules.search_bound().is_some_and(|bound| !bound.admits(target));
    let is_short = target.is_integer() && target.to_string().len() <= MOST_NUMBERS;
    ended(
        if is_past_bound && is_short {
            Status::Impossible
        } else {
            Status::Incomplete(Limit::Size)
        },
        MOST_NUMBERS,
    )
}

fn solution(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    let found = engine(puzzle, Purpose::Values, budget)?.first(puzzle.target())?;
    if found.is_some() && puzzle.numbers().len() <= MOST_SIMPLIFIED {
        return super::first(puzzle, budget);
    }
    Ok(found)
}
