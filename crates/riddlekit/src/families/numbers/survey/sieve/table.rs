//! The whole numbers that a part of a hand makes.

use super::Plan;
use super::shifts::LowValues;
use crate::base::bits;
use crate::base::cpu::prefetch;

/// What a part makes with all its cards.
#[derive(Default)]
pub struct Table {
    pub cards: usize,
    /// Every value, in rising order.
    values: Box<[u64]>,
    has_zero: bool,
    pub low: LowValues,
    pub picked: Option<Picked>,
}

/// The values that are needed as operands between two parts of several cards.
pub struct Picked {
    pub terms: Box<[u64]>,
    pub factors: Box<[u64]>,
}

/// The values of a part that each kind of step has to try, in rising order.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    /// To add and to subtract.
    pub terms: &'a [u64],
    /// To multiply and to divide by. None is 0.
    pub factors: &'a [u64],
    /// To be divided. None is 0.
    pub dividends: &'a [u64],
    pub has_zero: bool,
}

impl Table {
    pub fn bytes(&self) -> usize {
        let picked =
            self.picked.as_ref().map_or(0, |picked| picked.terms.len() + picked.factors.len());
        size_of::<Self>() + 8 * (self.values.len() + picked) + self.low.bytes()
    }

    /// The operands for a step with a single card.
    #[inline(always)]
    pub fn all(&self) -> Operands<'_> {
        let has_zero = self.has_zero;
        let positive = &self.values[usize::from(has_zero)..];
        Operands { terms: &self.values, factors: positive, dividends: positive, has_zero }
    }

    /// The operands for a step between two parts of several cards.
    #[inline(always)]
    pub fn picked(&self) -> Operands<'_> {
        match &self.picked {
            Some(Picked { terms, factors }) => Operands { terms, factors, ..self.all() },
            None => self.all(),
        }
    }

    /// Starts to fetch what a hand's last step reads: the bits, and both ends of the list. Tables
    /// with picked operands are few and small enough to stay in the cache.
    #[inline(always)]
    pub fn prefetch(&self) {
        if self.picked.is_none() {
            self.low.bits().iter().step_by(8).take(4).for_each(prefetch);
            self.values.iter().step_by(8).take(3).for_each(prefetch);
            self.values.iter().rev().step_by(8).take(6).for_each(prefetch);
        }
    }
}

/// Collects the values of a table in any order, and with repeats.
pub struct Collector {
    cards: usize,
    target_words: usize,
    /// The small values, which are dense, as bits.
    dense: Vec<u64>,
    sparse: Vec<u64>,
    /// Anything above this is passed over.
    most: u64,
}

impl Collector {
    pub fn new(plan: &Plan, cards: usize) -> Self {
        let most = plan.largest_value(cards).min(plan.ceiling.unwrap_or(u64::MAX));
        // Each card brings about eight times as many values.
        let values = 8u64.pow(cards as u32 - 1);
        let words = bits::words_for(most.min(16 * values)).max(LowValues::words(plan.words()));
        let sparse = Vec::with_capacity(values as usize);
        Self { cards, target_words: plan.words(), dense: vec![0; words], sparse, most }
    }

    #[inline(always)]
    pub fn insert(&mut self, value: u64) {
        if value > self.most {
            return;
        }
        if value / 64 < self.dense.len() as u64 {
            bits::insert(&mut self.dense, value);
        } else {
            self.sparse.push(value);
        }
    }

    #[inline(always)]
    pub fn into_table(mut self, keeps_zero: bool) -> Table {
        self.dense[0] &= !u64::from(!keeps_zero);
        self.sparse.sort_unstable();
        self.sparse.dedup();
        let mut values = Vec::with_capacity(bits::count(&self.dense) + self.sparse.len());
        bits::members(&self.dense).for_each(|value| values.push(value));
        values.extend(self.sparse);
        Table {
            cards: self.cards,
            values: values.into(),
            has_zero: self.dense[0] & 1 == 1,
            low: LowValues::new(&self.dense, self.target_words),
            picked: None,
        }
    }
}
