//! Equations between words.

use std::cmp::Ordering;
use std::ops::Range;

use super::condition::Test;

/// One place of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Digit(u8),
    /// A letter or a hidden digit, by its index among the puzzle's unknowns.
    Unknown(u32),
}

impl Cell {
    pub fn unknown(self) -> Option<usize> {
        match self {
            Self::Digit(_) => None,
            Self::Unknown(index) => Some(index as usize),
        }
    }

    /// The cell's digit, given that of each unknown.
    pub fn digit(self, digits: &[u8]) -> u8 {
        match self {
            Self::Digit(digit) => digit,
            Self::Unknown(index) => digits[index as usize],
        }
    }
}

/// A run of the puzzle's cells, from the highest place to the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    start: u32,
    end: u32,
}

impl Word {
    pub fn new(cells: Range<usize>) -> Self {
        Self { start: cells.start as u32, end: cells.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        self.range().len()
    }

    /// The part that stands in these places, counted from 0 at the units.
    pub fn places(self, places: Range<usize>) -> Self {
        Self { start: self.end - places.end as u32, end: self.end - places.start as u32 }
    }
}

#[derive(Clone, Debug)]
pub enum Expr {
    Word(Word),
    /// Terms, each with whether it is subtracted.
    Sum(Vec<(bool, Expr)>),
    /// Factors, each with whether it divides. The first does not.
    Product(Vec<(bool, Expr)>),
    Power(Box<Expr>, Box<Expr>),
    /// `a % b` is `a − b × floor(a / b)`, which has the sign of `b`.
    Remainder(Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Word(Word),
    /// `≤`, `≥` and `≠` are one sign each.
    Sign(char),
    Test(Test),
}

impl Token {
    pub fn is_relation(self) -> bool {
        matches!(self, Self::Sign(sign) if Relation::of(sign).is_some())
    }

    pub fn word(self) -> Option<Word> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

impl Expr {
    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::Sum(terms.into_iter().map(|term| (false, term)).collect())
    }

    pub fn times(self, other: impl Into<Self>) -> Self {
        Self::Product(vec![(false, self), (false, other.into())])
    }

    pub fn as_word(&self) -> Option<Word> {
        if let Self::Word(word) = self { Some(*word) } else { None }
    }

    fn has_remainder(&self) -> bool {
        match self {
            Self::Word(_) => false,
            Self::Sum(parts) | Self::Product(parts) => {
                parts.iter().any(|(_, part)| part.has_remainder())
            }
            Self::Power(base, exponent) => base.has_remainder() || exponent.has_remainder(),
            Self::Remainder(..) => true,
        }
    }

    fn binding(&self) -> u8 {
        match self {
            Self::Sum(_) => 1,
            Self::Product(_) | Self::Remainder(..) => 2,
            Self::Power(..) => 3,
            Self::Word(_) => 4,
        }
    }

    /// Writes the expression out, in brackets if it binds no more tightly than `around`.
    fn spell(&self, around: u8, tokens: &mut Vec<Token>) {
        let binding = self.binding();
        tokens.extend((binding <= around).then_some(Token::Sign('(')));
        match self {
            Self::Word(word) => tokens.push(Token::Word(*word)),
            Self::Sum(parts) | Self::Product(parts) => {
                let signs = if matches!(self, Self::Sum(_)) { ['+', '-'] } else { ['*', '/'] };
                for (index, (inverted, part)) in parts.iter().enumerate() {
                    let sign = Token::Sign(signs[usize::from(*inverted)]);
                    tokens.extend((index > 0 || *inverted).then_some(sign));
                    // A leading minus binds more tightly than `%`.
                    let is_negated = index == 0 && *inverted && matches!(part, Self::Remainder(..));
                    part.spell(binding + u8::from(is_negated), tokens);
                }
            }
            Self::Power(base, exponent) => {
                base.spell(binding, tokens);
                tokens.push(Token::Sign('^'));
                exponent.spell(binding - 1, tokens);
            }
            Self::Remainder(dividend, divisor) => {
                dividend.spell(binding - 1, tokens);
                tokens.push(Token::Sign('%'));
                divisor.spell(binding, tokens);
            }
        }
        tokens.extend((binding <= around).then_some(Token::Sign(')')));
    }

    pub fn tokens(&self) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(8);
        self.spell(0, &mut tokens);
        tokens
    }

    pub fn words(&self) -> impl Iterator<Item = Word> + use<> {
        self.tokens().into_iter().filter_map(Token::word)
    }

    /// Hands over each word of a sum of words, with whether it is subtracted, and tells whether the
    /// expression is such a sum.
    pub fn addends(&self, negated: bool, each: &mut impl FnMut(bool, Word)) -> bool {
        match self {
            Self::Word(word) => {
                each(negated, *word);
                true
            }
            Self::Sum(terms) => {
                terms.iter().all(|(minus, term)| term.addends(negated != *minus, each))
            }
            _ => false,
        }
    }
}

impl From<Word> for Expr {
    fn from(word: Word) -> Self {
        Self::Word(word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    pub fn of(sign: char) -> Option<Self> {
        [Self::Equal, Self::NotEqual, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast]
            .into_iter()
            .find(|relation| relation.sign() == sign)
    }

    pub fn sign(self) -> char {
        match self {
            Self::Equal => '=',
            Self::NotEqual => '≠',
            Self::Less => '<',
            Self::AtMost => '≤',
            Self::Greater => '>',
            Self::AtLeast => '≥',
        }
    }

    /// Whether it holds when the left side compares so with the right.
    pub fn admits(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Equation {
    pub left: Expr,
    pub right: Expr,
    pub relation: Relation,
}

impl Equation {
    pub fn new(left: impl Into<Expr>, right: impl Into<Expr>) -> Self {
        Self { left: left.into(), right: right.into(), relation: Relation::Equal }
    }

    pub fn tokens(&self) -> Vec<Token> {
        let mut tokens = self.left.tokens();
        tokens.push(Token::Sign(self.relation.sign()));
        self.right.spell(0, &mut tokens);
        tokens
    }

    pub fn has_remainder(&self) -> bool {
        self.left.has_remainder() || self.right.has_remainder()
    }

    /// As [`Expr::addends`], for the left side less the right.
    pub fn addends(&self, mut each: impl FnMut(bool, Word)) -> bool {
        self.relation == Relation::Equal
            && self.left.addends(false, &mut each)
            && self.right.addends(true, &mut each)
    }
}
