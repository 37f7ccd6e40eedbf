//! The sum on the page, and what is known of its letters and carries.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::{Fact, Subject};
use crate::InputError;
use crate::alphametic::columns::Sum;
use crate::alphametic::equation::{Cell, Token};
use crate::alphametic::puzzle::Problem;
use crate::alphametic::value::{Truth, all_hold};
use crate::base::bits::ones;

const MOST_COLUMNS: usize = 100;
const MOST_WORDS: usize = 1000;

/// A sum that can be explained.
pub struct Sheet<'a> {
    pub problem: &'a Problem,
    pub sum: Sum,
    /// The cells of the two sides, from the units.
    pub columns: Vec<[Vec<Cell>; 2]>,
    /// For each column, how often each unknown is added less how often it is in the total, and the
    /// same for the digits.
    pub balances: Vec<(Vec<(usize, i64)>, i64)>,
    pub base: i64,
}

impl<'a> Sheet<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self, InputError> {
        let refuse = |what: &str| {
            InputError::new(format!(
                "{what}: only one sum or difference is explained, and only that or a plain product is graded"
            ))
        };
        if !problem.is_plain() {
            return Err(refuse("this puzzle has conditions"));
        }
        let has = |sign| problem.headline().contains(&Token::Sign(sign));
        let sum = match &problem.equations[..] {
            [equation] => Sum::of(equation),
            _ => None,
        };
        let sum = sum.ok_or_else(|| match () {
            () if has('^') => refuse("this puzzle has a power"),
            () if has('/') || problem.working.as_ref().is_some_and(|it| it.divisor.is_some()) => {
                refuse("this puzzle has a division")
            }
            () if has('*') => refuse("this puzzle has a product"),
            () => refuse("this puzzle has several equations"),
        })?;
        if sum.width() > MOST_COLUMNS || problem.words.len() > MOST_WORDS {
            let limit = format!("{MOST_COLUMNS} columns or {MOST_WORDS} words");
            return Err(InputError::new(format!(
                "a sum of more than {limit} is not explained or graded"
            )));
        }
        let columns: Vec<_> = (0..sum.width()).map(|place| sum.column(problem, place)).collect();
        Ok(Self {
            problem,
            sum,
            balances: columns.iter().map(balance).collect(),
            columns,
            base: problem.rules.base.into(),
        })
    }

    /// What is known from the rules alone.
    pub fn blank_board(&self) -> Board<'_> {
        let (mut carries, top) = (vec![(0, 0)], self.base - 1);
        for (place, [addends, totals]) in self.columns.iter().enumerate() {
            let (least, most) = carries[place];
            carries.push((
                (least - top * totals.len() as i64) / self.base,
                (most + top * addends.len() as i64) / self.base,
            ));
        }
        carries[self.columns.len()] = (0, 0);
        let digits = self.problem.unknowns.iter().map(|unknown| (unknown.allowed, false)).collect();
        Board { sheet: self, digits, carries: carries.into(), taken: 0 }
    }

    pub fn subject(&self, var: Var) -> Subject {
        match var {
            Var::Carry(place) => Subject::Carry(place),
            Var::Unknown(unknown) if self.problem.is_letter(unknown) => {
                Subject::Letter(self.problem.name(unknown).to_owned())
            }
            Var::Unknown(unknown) => {
                Subject::Hidden((0..=unknown).filter(|&it| !self.problem.is_letter(it)).count())
            }
        }
    }

    pub fn fact(&self, (var, values): (Var, Values)) -> Fact {
        Fact { subject: self.subject(var), values: values.iter().collect() }
    }

    pub fn is_letter(&self, var: Var) -> bool {
        matches!(var, Var::Unknown(unknown) if self.problem.is_letter(unknown))
    }
}

fn balance(sides: &[Vec<Cell>; 2]) -> (Vec<(usize, i64)>, i64) {
    let (mut counts, mut constant) = (indexmap::IndexMap::<usize, i64>::new(), 0);
    for (sign, cells) in [1, -1].into_iter().zip(sides) {
        for &cell in cells {
            match cell {
                Cell::Digit(digit) => constant += sign * i64::from(digit),
                Cell::Unknown(unknown) => *counts.entry(unknown as usize).or_default() += sign,
            }
        }
    }
    (counts.into_iter().collect(), constant)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Var {
    Unknown(usize),
    /// The carry into this place, which is the carry out of the column with this number.
    Carry(usize),
}

/// What a variable may still be. Carries can be large, and are kept as ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Digits(u64),
    Range(i64, i64),
}

impl Values {
    pub fn count(self) -> usize {
        match self {
            Self::Digits(digits) => digits.count_ones() as usize,
            Self::Range(least, most) => (most - least + 1).max(0) as usize,
        }
    }

    /// The least and the greatest, of values that are not empty.
    pub fn extremes(self) -> (i64, i64) {
        match self {
            Self::Digits(digits) => (digits.trailing_zeros().into(), digits.max(1).ilog2().into()),
            Self::Range(least, most) => (least, most),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = i64> {
        let (digits, range) = match self {
            Self::Digits(digits) => (digits, 0..0),
            Self::Range(least, most) => (0, least..most + 1),
        };
        ones(digits).map(|digit| digit as i64).chain(range)
    }

    pub fn contains(self, value: i64) -> bool {
        self.within(value..=value).count() == 1
    }

    pub fn within(self, range: RangeInclusive<i64>) -> Self {
        let (low, high) = range.into_inner();
        match self {
            Self::Digits(digits) => {
                let below = |end: i64| (1u64 << end.clamp(0, 63)) - 1;
                Self::Digits(digits & below(high.saturating_add(1)) & !below(low))
            }
            Self::Range(least, most) => Self::Range(least.max(low), most.min(high)),
        }
    }

    /// The values that pass a test. A range can only lose its ends.
    pub fn filter(self, keep: impl Fn(i64) -> bool) -> Self {
        let kept = self.iter().filter(|&value| keep(value));
        match self {
            Self::Digits(_) => Self::Digits(kept.fold(0, |digits, digit| digits | 1 << digit)),
            Self::Range(..) => {
                let ends = kept.fold(None, |ends: Option<(i64, i64)>, value| {
                    Some((ends.map_or(value, |it| it.0), value))
                });
                ends.map_or(Self::Range(1, 0), |(least, most)| Self::Range(least, most))
            }
        }
    }
}

#[derive(Clone)]
pub struct Board<'a> {
    pub sheet: &'a Sheet<'a>,
    /// Each unknown's digits, before those that are taken, and whether a step has settled it.
    digits: SmallVec<[(u64, bool); 10]>,
    carries: SmallVec<[(i64, i64); 10]>,
    pub taken: u64,
}

impl Board<'_> {
    pub fn values(&self, var: Var) -> Values {
        match var {
            Var::Carry(place) => Values::Range(self.carries[place].0, self.carries[place].1),
            Var::Unknown(unknown) => {
                let (digits, is_known) = self.digits[unknown];
                Values::Digits(if is_known || !self.sheet.is_letter(var) {
                    digits
                } else {
                    digits & !self.taken
                })
            }
        }
    }

    pub fn known(&self, var: Var) -> Option<i64> {
        match var {
            Var::Carry(place) => {
                Some(self.carries[place]).filter(|(least, most)| least == most).map(|it| it.0)
            }
            Var::Unknown(unknown) => {
                Some(self.digits[unknown]).filter(|it| it.1).map(|it| it.0.trailing_zeros().into())
            }
        }
    }

    pub fn open_unknowns(&self) -> impl Iterator<Item = Var> + Clone {
        (0..self.digits.len()).map(Var::Unknown).filter(|&var| self.known(var).is_none())
    }

    pub fn open_carries(&self) -> impl Iterator<Item = Var> {
        (0..self.carries.len()).map(Var::Carry).filter(|&var| self.known(var).is_none())
    }

    /// The letter that has a digit.
    pub fn owner(&self, digit: i64) -> Option<Var> {
        (0..self.digits.len())
            .map(Var::Unknown)
            .find(|&var| self.sheet.is_letter(var) && self.known(var) == Some(digit))
    }

    pub fn apply(&mut self, var: Var, values: Values) {
        match (var, values) {
            (Var::Unknown(unknown), Values::Digits(digits)) => {
                let is_known = digits.count_ones() == 1;
                self.digits[unknown] = (digits, is_known);
                self.taken |= if is_known && self.sheet.is_letter(var) { digits } else { 0 };
            }
            (Var::Carry(place), _) => self.carries[place] = values.extremes(),
            _ => unreachable!("an unknown's values are digits"),
        }
    }

    pub fn supposing(&self, var: Var, value: i64) -> Self {
        let mut board = self.clone();
        board.apply(var, self.values(var).within(value..=value));
        board
    }

    /// The digits, once all are known and the sum is true.
    pub fn solution(&self) -> Option<Vec<u8>> {
        let digits = (0..self.digits.len())
            .map(|unknown| self.known(Var::Unknown(unknown)).map(|it| it as u8));
        let digits = digits.collect::<Option<Vec<u8>>>()?;
        // A supposed carry may still be false of these digits, which then belong to another case.
        let mut carry = 0;
        let carries_fit = self.sheet.balances.iter().zip(1..).all(|((counts, constant), place)| {
            carry += constant
                + counts.iter().map(|&(it, count)| count * i64::from(digits[it])).sum::<i64>();
            carry /= self.sheet.base;
            self.values(Var::Carry(place)).contains(carry)
        });
        (carries_fit && all_hold(self.sheet.problem, &digits) == Truth::True).then_some(digits)
    }
}
