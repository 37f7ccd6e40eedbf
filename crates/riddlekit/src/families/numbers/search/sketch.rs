//! Nearly the table of a part, at a tenth of the cost: a bit for the hash of each value that the
//! part can make, and no values. It can only say that a value is surely missing.

use super::table::Table;
use super::value::Value;
use crate::base::cpu::vectorised;

/// Four numbers make some 2,000 values, so about one miss in 30 gets past this many bits.
const BITS: u32 = 16;

/// Fractions whose parts are below this have sums and products whose parts are below 2^53.
const MOST_PART: f64 = (1u64 << 26) as f64;

pub struct Sketch(Box<[u64; 1 << (BITS - 6)]>);

/// The values of a table without their signs, as exact numerators and denominators.
pub struct Fractions(Vec<f64>, Vec<f64>);

impl Fractions {
    pub fn of<V: Value>(table: &Table<V>) -> Option<Self> {
        let small =
            |value: &V| value.parts().filter(|&(top, bottom)| top.abs().max(bottom) < MOST_PART);
        let parts = table.iter().map(|value| small(value).map(|(top, bottom)| (top.abs(), bottom)));
        parts.collect::<Option<_>>().map(|(tops, bottoms)| Self(tops, bottoms))
    }
}

impl Sketch {
    pub const BYTES: usize = 1 << (BITS - 3);

    pub fn new() -> Self {
        Self(Box::new([0; _]))
    }

    /// Marks every result of a step on one value of each table, whatever the rules allow.
    ///
    /// Both parts of each result are exact, so their quotient is the correctly rounded value, just
    /// as [`Value::approx`] gives it for any way of writing that value with parts below 2^53.
    pub fn mark_steps(&mut self, few: &Fractions, many: &Fractions, places: &mut Vec<[u16; 5]>) {
        places.resize(many.0.len(), [0; 5]);
        for (&a, &b) in few.0.iter().zip(&few.1) {
            vectorised(
                #[inline(always)]
                || {
                    for ((places, &c), &d) in places.iter_mut().zip(&many.0).zip(&many.1) {
                        let (left, right, common) = (a * d, c * b, b * d);
                        let (sum, gap) = ((left + right) / common, (left - right) / common);
                        *places = [sum, gap, a * c / common, left / right, right / left].map(place);
                    }
                },
            );
            for &place in places.as_flattened() {
                self.0[usize::from(place >> 6)] |= 1 << (place & 63);
            }
        }
    }

    #[inline(always)]
    pub fn may_have<V: Value>(&self, value: &V) -> bool {
        let place = place(value.approx());
        self.0[usize::from(place >> 6)] >> (place & 63) & 1 == 1
    }
}

#[inline(always)]
fn place(value: f64) -> u16 {
    let bits = value.abs().to_bits();
    (((bits ^ bits >> 32) as u32).wrapping_mul(0x9E37_79B1) >> (32 - BITS)) as u16
}
