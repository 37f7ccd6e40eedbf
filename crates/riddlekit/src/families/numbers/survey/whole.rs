//! The sieve's inner loops: steps on whole numbers below 2^52, with no test that can be avoided.

use std::hint::select_unpredictable;

use crate::base::bits;
use crate::numbers::Ops;
use crate::numbers::rules::Op;

/// What a part makes with all its cards.
#[derive(Clone, Default)]
pub struct Table {
    /// Every value, in rising order.
    pub values: Vec<u64>,
    /// The values up to twice the last target, as bits.
    pub low: Vec<u64>,
    /// In a part of at most half a hand: for each value, the operations that it must be tried with
    /// as the second operand.
    pub needed: Vec<Ops>,
}

/// The first and the last target, and the operations allowed.
pub struct Span {
    pub least: u64,
    pub most: u64,
    pub ops: Ops,
}

impl Span {
    /// Marks the targets that one known value makes with the values of a table.
    #[inline(always)]
    pub fn combine(&self, known: u64, needed: Ops, many: &Table, reached: &mut [u64]) {
        let values = &many.values[..];
        self.combine_small(known, needed, values, &many.low, reached);
        if needed.has(Op::Sub) && known <= self.most {
            bits::insert_lowered(reached, &many.low, known);
        } else if needed.has(Op::Sub) {
            for value in between(values, known, known + self.most) {
                bits::insert(reached, value - known);
            }
        }
        if needed.has(Op::Div) && known > 0 {
            let (least, most) = (known.saturating_mul(self.least), known.saturating_mul(self.most));
            for value in between(values, least, most) {
                mark_quotient(reached, value, known);
            }
        }
    }

    /// The steps that need no operand larger than the known one or the last target: the sum, the
    /// product, and the known value less the other or over it.
    #[inline(always)]
    pub fn combine_small(
        &self,
        known: u64,
        needed: Ops,
        values: &[u64],
        low: &[u64],
        reached: &mut [u64],
    ) {
        if needed.has(Op::Add) {
            bits::insert_raised(reached, low, known);
        }
        if needed.has(Op::Mul) && known == 1 {
            bits::insert_all(reached, low);
        } else if needed.has(Op::Mul) && known > 1 {
            for &value in values.iter().take_while(|&&value| known * value <= self.most) {
                bits::insert(reached, known * value);
            }
        }
        if self.ops.has(Op::Sub) && known >= self.least {
            for value in between(values, known.saturating_sub(self.most), known - self.least) {
                bits::insert(reached, known - value);
            }
        }
        if self.ops.has(Op::Div) && known >= self.least {
            let divisors =
                values.iter().take_while(|&&value| value.saturating_mul(self.least) <= known);
            for &value in divisors.filter(|&&value| value > 0) {
                mark_quotient(reached, known, value);
            }
        }
    }
}

#[inline(always)]
fn between(values: &[u64], least: u64, most: u64) -> impl Iterator<Item = u64> {
    let start = if least == 0 { 0 } else { values.partition_point(|&value| value < least) };
    values[start..].iter().copied().take_while(move |&value| value <= most)
}

/// Shows `made` each whole result of two values, or `u64::MAX` where there is none.
#[inline(always)]
pub fn steps(ops: Ops, a: u64, b: u64, made: &mut impl FnMut(Op, u64)) {
    let (high, low) = (a.max(b), a.min(b));
    if ops.has(Op::Add) {
        made(Op::Add, high + low);
    }
    if ops.has(Op::Sub) {
        made(Op::Sub, high - low);
    }
    if ops.has(Op::Mul) {
        made(Op::Mul, high * low);
    }
    if ops.has(Op::Div) {
        let result = match low {
            0 if high > 0 => 0,
            0 => u64::MAX,
            _ => quotient(high, low),
        };
        made(Op::Div, result);
    }
}

/// The exact quotient, or `u64::MAX`. Both operands are below 2^52, so a double finds it if it is
/// whole, and does so faster than integer division.
#[inline(always)]
fn quotient(dividend: u64, divisor: u64) -> u64 {
    // From 2^52 on, the low bits of a double count in ones.
    const INTEGERS: f64 = (1u64 << 52) as f64;
    let rounded = dividend as i64 as f64 / divisor as i64 as f64 + INTEGERS;
    let guess = rounded.to_bits() - INTEGERS.to_bits();
    select_unpredictable(guess * divisor == dividend, guess, u64::MAX)
}

#[inline(always)]
fn mark_quotient(reached: &mut [u64], dividend: u64, divisor: u64) {
    // Bit 0 is no target, so it can take the misses.
    let value = quotient(dividend, divisor);
    bits::insert(reached, select_unpredictable(value < 64 * reached.len() as u64, value, 0));
}
