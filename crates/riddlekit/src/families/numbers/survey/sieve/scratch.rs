//! The values of a part that is one card short of a hand, and the last step with that card.

use smallvec::SmallVec;

use super::Plan;
use super::divisor::Divisor;
use crate::base::bits;
use crate::numbers::Ops;
use crate::numbers::rules::Op;

/// A byte for each value. A value is in the set if its byte is the current stamp, so the bytes
/// need clearing only when the stamps run out.
#[derive(Default)]
pub struct Scratch {
    bytes: Vec<u8>,
    stamp: u8,
}

impl Scratch {
    /// Empties the set, and gives the function that fills it.
    #[inline(always)]
    pub fn refill(&mut self, plan: &Plan) -> impl FnMut(u64) {
        // One card cannot bring a value down to a target from beyond here, so such values all land
        // on one spare byte at the end.
        let spare = ((plan.last_target * plan.highest_card) as usize + 1).max(64 * low_words(plan));
        if self.stamp == u8::MAX || self.bytes.len() != spare + 1 {
            *self = Self { bytes: vec![0; spare + 1], stamp: 0 };
        }
        self.stamp += 1;
        let (bytes, stamp) = (&mut self.bytes[..=spare], self.stamp);
        #[inline(always)]
        move |value| bytes[value.min(spare as u64) as usize] = stamp
    }

    /// The set once it is filled. No value is above `largest`.
    #[inline(always)]
    pub fn values(&mut self, plan: &Plan, keeps_zero: bool, largest: u64) -> Values<'_> {
        let stamp = self.stamp;
        self.bytes[0] *= u8::from(keeps_zero);
        let mut low = SmallVec::from_elem(0, low_words(plan));
        for (word, bytes) in low.iter_mut().zip(self.bytes.as_chunks::<64>().0) {
            let mut flags = [0; 64];
            flags.iter_mut().zip(bytes).for_each(|(flag, &byte)| *flag = u8::from(byte == stamp));
            *word = bits::packed(&flags);
        }
        Values { bytes: &self.bytes, stamp, largest, low }
    }
}

/// Far enough that any target plus any card is within it.
#[inline(always)]
fn low_words(plan: &Plan) -> usize {
    plan.words() + bits::words_for(plan.highest_card) + 1
}

/// A card, ready for the last step.
pub struct LastCard {
    number: u64,
    divisor: Divisor,
    /// Its multiples up to the last target, as bits.
    multiples: Box<[u64]>,
    /// Its divisors up to the last target, each with its cofactor.
    divisors: Box<[(u64, u64)]>,
}

impl LastCard {
    pub fn new(number: u64, last_target: u64) -> Self {
        let mut multiples = vec![0; bits::words_for(last_target)];
        (1..=last_target / number).for_each(|times| bits::insert(&mut multiples, times * number));
        let divisors =
            (1..=number.min(last_target)).filter(|&divisor| number.is_multiple_of(divisor));
        Self {
            number,
            divisor: Divisor::new(number),
            multiples: multiples.into(),
            divisors: divisors.map(|divisor| (divisor, number / divisor)).collect(),
        }
    }
}

pub struct Values<'a> {
    bytes: &'a [u8],
    stamp: u8,
    largest: u64,
    /// The values that a sum or a difference can use, as bits.
    pub low: SmallVec<[u64; 32]>,
}

impl Values<'_> {
    /// Adds to `reached` the targets that one step with a card makes. Shifts settle most of them,
    /// and the rest are worked backwards.
    #[inline(always)]
    pub fn step_with(&self, card: &LastCard, ops: Ops, reached: &mut [u64]) {
        let number = card.number;
        if ops.has(Op::Add) {
            bits::insert_raised(reached, &self.low, number);
        }
        if ops.has(Op::Sub) {
            bits::insert_lowered(reached, &self.low, number);
            self.work_back(reached, up_to(number), |target| number - target);
        }
        if number == 1 && (ops.has(Op::Mul) || ops.has(Op::Div)) {
            return bits::insert_all(reached, &self.low);
        }
        if ops.has(Op::Mul) {
            let multiples = card.multiples.iter().copied();
            self.work_back(reached, multiples, |target| card.divisor.divide(target));
        }
        if ops.has(Op::Div) {
            self.work_back(reached, up_to(self.largest / number), |target| target * number);
            for &(target, divisor) in &card.divisors {
                reached[target as usize / 64] |= u64::from(self.has(divisor)) << (target % 64);
            }
        }
    }

    /// Adds each open target among some candidates, if the operand that it needs is a value.
    #[inline(always)]
    fn work_back(
        &self,
        reached: &mut [u64],
        candidates: impl Iterator<Item = u64>,
        operand: impl Fn(u64) -> u64,
    ) {
        for (index, (word, candidates)) in reached.iter_mut().zip(candidates).enumerate() {
            let mut found = 0;
            for bit in bits::ones(candidates & !*word) {
                found |= u64::from(self.has(operand(64 * index as u64 + bit))) << bit;
            }
            *word |= found;
        }
    }

    #[inline(always)]
    fn has(&self, value: u64) -> bool {
        self.bytes[value as usize] == self.stamp
    }
}

/// The words of the set of all numbers up to `last`.
#[inline(always)]
fn up_to(last: u64) -> impl Iterator<Item = u64> {
    (0..last / 64 + 1).map(move |index| u64::MAX >> (64 * index + 63).saturating_sub(last))
}
