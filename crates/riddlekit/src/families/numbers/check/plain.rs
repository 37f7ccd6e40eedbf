//! The usual answer in one pass on machine words: a single ASCII expression on dealt integers that
//! keeps every rule. Whatever else it meets, and any digit puzzle that adds more than negation, is left to
//! the full reader, which would give the same verdict on these too.

use smallvec::SmallVec;

use super::Verdict;
use crate::Number;
use crate::numbers::rules::Op;
use crate::numbers::{Extra, Puzzle, Rules, Steps, Usage};

/// It bounds the recursion, and the cost of finding each number in the hand.
const MOST_BYTES: usize = 200;

/// A numerator and a positive denominator.
type Fraction = (i64, i64);

/// The verdict on an answer, if it is of the usual kind.
pub fn verdict(puzzle: &Puzzle, text: &str) -> Option<Verdict> {
    if puzzle.rules().are_for_digits() && !puzzle.rules().only_add_negation() {
        return None;
    }
    let text = Some(text.trim_ascii().as_bytes()).filter(|text| text.len() <= MOST_BYTES)?;
    let unused = puzzle.numbers().iter().map(Number::to_i64).collect::<Option<_>>()?;
    let mut reader = Reader { rest: text, unused, rules: puzzle.rules() };
    let (top, bottom) = reader.chain(false)?;
    if reader.eat(b'=') && reader.integer()?.checked_mul(bottom)? != top {
        return None;
    }
    let is_whole_hand = reader.unused.is_empty() || reader.rules.usage == Usage::Any;
    (reader.rest.is_empty() && is_whole_hand).then(|| {
        let value = if bottom == 1 { top.into() } else { Number::ratio(top, bottom as u64) };
        let used = puzzle.numbers().len() - reader.unused.len();
        Verdict::on_value(value, puzzle.target(), used > 1)
    })
}

struct Reader<'a> {
    rest: &'a [u8],
    unused: SmallVec<[i64; 8]>,
    rules: Rules,
}

impl Reader<'_> {
    fn peek(&mut self) -> Option<u8> {
        while let [b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest.first().copied()
    }

    fn eat(&mut self, wanted: u8) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn integer(&mut self) -> Option<i64> {
        self.peek().filter(u8::is_ascii_digit)?;
        let mut value = 0i64;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
            self.rest = rest;
        }
        Some(value)
    }

    /// A product, or else a sum of products.
    fn chain(&mut self, is_product: bool) -> Option<Fraction> {
        let operand =
            |reader: &mut Self| if is_product { reader.factor() } else { reader.chain(true) };
        let mut value = operand(self)?;
        while let Some(op) = self.peek().and_then(|sign| Op::from_symbol(sign.into()))
            && op.binds_tightly() == is_product
        {
            self.rest = &self.rest[1..];
            let right = operand(self)?;
            value = self.step(value, op, right)?;
        }
        Some(value)
    }

    fn factor(&mut self) -> Option<Fraction> {
        // A minus with a space after it could be a bullet.
        if self.rules.allow.has(Extra::Negate)
            && self.peek().is_some()
            && let [b'-', b'(' | b'0'..=b'9', ..] = self.rest
        {
            self.rest = &self.rest[1..];
            let (top, bottom) = self.factor()?;
            return Some((top.checked_neg()?, bottom));
        }
        if self.eat(b'(') {
            return self.chain(false).filter(|_| self.eat(b')'));
        }
        let number = self.integer()?;
        self.unused.swap_remove(self.unused.iter().position(|&dealt| dealt == number)?);
        Some((number, 1))
    }

    fn step(&self, (a, b): Fraction, op: Op, (c, d): Fraction) -> Option<Fraction> {
        let (top, bottom) = match op {
            Op::Add => (a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?),
            Op::Sub => (a.checked_mul(d)?.checked_sub(c.checked_mul(b)?)?, b.checked_mul(d)?),
            Op::Mul => (a.checked_mul(c)?, b.checked_mul(d)?),
            Op::Div => (a.checked_mul(d * c.signum())?, b.checked_mul(c.checked_abs()?)?),
        };
        let is_integer = bottom == 1 || top.checked_rem(bottom)? == 0;
        let (ops, steps) = (self.rules.ops, self.rules.steps);
        let is_lawful = ops.has(op)
            && top.cmp(&0) >= steps.least_sign()
            && (is_integer || steps == Steps::Rational);
        is_lawful.then(|| if is_integer && bottom > 1 { (top / bottom, 1) } else { (top, bottom) })
    }
}
