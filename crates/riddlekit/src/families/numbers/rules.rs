//! The rules of the games, written once for the solver and the checker.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Bound, Extra, Extras};
use crate::base::named::named;
use crate::base::text::{plain, quoted};
use crate::{InputError, Number};

/// An operation on two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
}

impl Op {
    pub const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    pub fn symbol(self) -> char {
        ['+', '-', '*', '/'][self as usize]
    }

    /// The sign as it is printed for people, with a space on each side.
    pub fn spaced(self) -> &'static str {
        [" + ", " − ", " × ", " ÷ "][self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|op| op.symbol() == symbol)
    }

    /// Whether it binds as tightly as × and ÷.
    pub fn binds_tightly(self) -> bool {
        matches!(self, Self::Mul | Self::Div)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }

    /// The result, unless it divides by zero.
    pub fn apply(self, left: &Number, right: &Number) -> Option<Number> {
        match self {
            Self::Add => Some(left.plus(right)),
            Self::Sub => Some(left.minus(right)),
            Self::Mul => Some(left.times(right)),
            Self::Div => left.over(right),
        }
    }
}

/// The operations that a puzzle allows, read from text such as `+-*`. The default is all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ops(u8);

impl Ops {
    pub(crate) fn has(self, op: Op) -> bool {
        self.0 >> op as u8 & 1 == 1
    }

    /// Only `op` and its inverse.
    pub(crate) fn at_level_of(self, op: Op) -> Self {
        Self(self.0 & if op.binds_tightly() { 0b1100 } else { 0b0011 })
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Op> {
        Op::ALL.into_iter().filter(move |&op| self.has(op))
    }
}

impl Default for Ops {
    fn default() -> Self {
        Self(0b1111)
    }
}

impl FromStr for Ops {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut ops = 0;
        for (start, typed) in text.char_indices() {
            let span = start..start + typed.len_utf8();
            let op = match plain(typed) {
                ' ' | ',' => continue,
                'x' | 'X' => Op::Mul,
                symbol => Op::from_symbol(symbol).ok_or_else(|| {
                    let typed = quoted(&text[span.clone()]);
                    let error = InputError::new(format!("{typed} is not one of + - * /")).at(span);
                    match symbol {
                        '^' => error.give_as("allow", Extra::Power),
                        '!' => error.give_as("allow", Extra::Factorial),
                        '√' => error.give_as("allow", Extra::Root),
                        _ => error,
                    }
                })?,
            };
            ops |= 1 << op as u8;
        }
        if ops == 0 {
            return Err(InputError::new("name at least one operation of + - * /"));
        }
        Ok(Self(ops))
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|op| write!(f, "{}", op.symbol()))
    }
}

/// Which of the dealt numbers a solution uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Usage {
    /// All of them, once each.
    #[default]
    All,
    /// One or more of them, at most once each.
    Any,
}

named!(Usage, "a way to use the numbers", All = "all", Any = "any");

/// What the result of every step must be. The dealt numbers themselves may be anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Steps {
    /// Any rational number.
    #[default]
    Rational,
    /// Any integer.
    Integer,
    /// An integer, 0 or more.
    Whole,
    /// An integer, 1 or more.
    Positive,
}

named!(
    Steps,
    "a kind of step",
    Rational = "rational",
    Integer = "integer",
    Whole = "whole",
    Positive = "positive"
);

impl Steps {
    pub(crate) fn allows(self, result: &Number) -> bool {
        result.sign() >= self.least_sign() && (self == Self::Rational || result.is_integer())
    }

    /// Why a result that is not allowed is not.
    pub(crate) fn refusal(self, result: &Number) -> String {
        let kind = match self {
            Self::Positive => "a whole number above 0",
            Self::Whole => "a whole number of 0 or more",
            Self::Rational | Self::Integer => "an integer",
        };
        format!("a step gives {result}, but each must give {kind}")
    }

    pub(crate) fn least_sign(self) -> Ordering {
        match self {
            Self::Rational | Self::Integer => Ordering::Less,
            Self::Whole => Ordering::Equal,
            Self::Positive => Ordering::Greater,
        }
    }
}

/// What makes an expression a solution. The default is the 24 game's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Which numbers must be used.
    pub usage: Usage,
    /// What a step may give.
    pub steps: Steps,
    /// The operations allowed.
    pub ops: Ops,
    /// The operations allowed beyond those four.
    pub allow: Extras,
    /// Whether the numbers must stay in the order of the deal.
    pub in_order: bool,
    /// Whether a solution must be one that can be written with no brackets.
    pub no_brackets: bool,
    /// What no step may pass.
    pub bound: Option<Bound>,
}

impl Rules {
    /// The game that has just these rules, if one has.
    pub fn game(self) -> Option<Game> {
        Game::ALL.into_iter().find(|game| game.rules() == self)
    }

    /// The game whose rules these are, but for what digit puzzles add; or else the 24 game.
    pub fn nearest_game(self) -> Game {
        let classic = self.classic().game().unwrap_or_default();
        if self.allow == Extras::ALL && classic == Game::TwentyFour {
            Game::Digits
        } else {
            classic
        }
    }

    /// Whether they are a digit puzzle's: they allow more than + − × ÷, or limit the order, the
    /// brackets or the size of a step.
    #[inline]
    pub fn are_for_digits(self) -> bool {
        self != self.classic()
    }

    /// Whether all that they add to a classic game with any steps is a minus before one value.
    #[inline]
    pub(crate) fn only_add_negation(self) -> bool {
        let allow = Extras::of(&[Extra::Negate]);
        self == Self { allow, steps: Steps::Rational, ..self.classic() }
    }

    /// The bound that a search keeps to. Powers and factorials grow without end, and so need one.
    pub fn search_bound(self) -> Option<Bound> {
        self.bound.or(self.is_endless().then_some(Bound::USUAL))
    }

    pub(crate) fn is_endless(self) -> bool {
        self.allow.has(Extra::Power) || self.allow.has(Extra::Factorial)
    }

    /// What a proof that there is no solution takes for granted beyond these rules, as the rest of a
    /// sentence that starts with "where".
    pub fn proviso(self) -> Option<String> {
        let has_roots = self.allow.has(Extra::Power) || self.allow.has(Extra::Root);
        let bounded = self.search_bound().map(|bound| {
            format!(
                "every step is rational, and no numerator or denominator passes {}",
                bound.in_short()
            )
        });
        bounded.or(has_roots.then(|| "every step is rational".to_owned()))
    }

    /// Without what digit puzzles add.
    #[inline]
    pub(crate) fn classic(self) -> Self {
        Self { usage: self.usage, steps: self.steps, ops: self.ops, ..Self::default() }
    }
}

/// What hands are dealt from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pool {
    /// The integers of a range, with any repeats.
    Range(RangeInclusive<i64>),
    /// Countdown's 24 tiles: two each of 1 to 10, and 25, 50, 75 and 100.
    Tiles,
}

impl FromStr for Pool {
    type Err = InputError;

    /// Reads a range such as `1..13`, or `tiles`.
    fn from_str(text: &str) -> Result<Self, InputError> {
        if text == "tiles" { Ok(Self::Tiles) } else { super::parse_range(text).map(Self::Range) }
    }
}

impl Pool {
    /// Each number, in rising order, with how often a hand of `size` may hold it.
    pub(crate) fn stock(&self, size: usize) -> Box<dyn Iterator<Item = (i64, usize)>> {
        match self {
            Self::Range(range) => Box::new(range.clone().map(move |number| (number, size))),
            Self::Tiles => Box::new(super::large::tiles()),
        }
    }
}

/// A well-known game: its rules, and how it is usually dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Four cards make 24, through any rational steps.
    #[default]
    TwentyFour,
    /// Some of six tiles make a three-digit target, through positive integers.
    Countdown,
    /// Five cards make a sixth, through whole numbers.
    Krypto,
    /// Digits make any target, with every [`Extra`] operation, as in four fours.
    Digits,
}

named!(
    Game,
    "a set of rules",
    TwentyFour = "24",
    Countdown = "countdown",
    Krypto = "krypto",
    Digits = "digits"
);

impl Game {
    /// Every game.
    pub const ALL: [Self; 4] = [Self::TwentyFour, Self::Countdown, Self::Krypto, Self::Digits];

    /// The game's rules.
    pub fn rules(self) -> Rules {
        let (usage, steps) = match self {
            Self::TwentyFour | Self::Digits => (Usage::All, Steps::Rational),
            Self::Countdown => (Usage::Any, Steps::Positive),
            Self::Krypto => (Usage::All, Steps::Whole),
        };
        let allow = if self == Self::Digits { Extras::ALL } else { Extras::default() };
        Rules { usage, steps, allow, ..Rules::default() }
    }

    /// The target, in a game that always has the same one.
    pub fn target(self) -> Option<Number> {
        let targets = self.targets();
        (targets.start() == targets.end()).then(|| (*targets.start()).into())
    }

    /// The targets that the game draws from.
    pub fn targets(self) -> RangeInclusive<i64> {
        match self {
            Self::TwentyFour => 24..=24,
            Self::Countdown => 100..=999,
            Self::Krypto => 1..=25,
            Self::Digits => 1..=100,
        }
    }

    /// What the game deals from.
    pub fn pool(self) -> Pool {
        match self {
            Self::TwentyFour => Pool::Range(1..=13),
            Self::Countdown => Pool::Tiles,
            Self::Krypto => Pool::Range(1..=25),
            Self::Digits => Pool::Range(0..=9),
        }
    }

    /// How many numbers the game deals.
    pub fn size(self) -> usize {
        match self {
            Self::TwentyFour | Self::Digits => 4,
            Self::Countdown => 6,
            Self::Krypto => 5,
        }
    }
}
