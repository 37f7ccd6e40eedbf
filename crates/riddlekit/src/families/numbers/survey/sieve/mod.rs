//! Every positive target that each hand of a pool makes through whole numbers, all at once.
//!
//! Parts that are two or more cards short of a hand get a full table, shared by all hands. A part
//! that is one card short would take too much room, so its values are marked in a scratch array and
//! passed straight on to each hand that it belongs to. That settles most targets, and each hand
//! then tries its other splits for the rest.
//!
//! A set of *reached* targets has a bit for each number from 0 on. The bit is clear only for a
//! target that is still open.

mod divisor;
mod open;
mod plan;
mod products;
mod scratch;
mod shifts;
mod slots;
mod splits;
mod steps;
mod table;
mod tables;

use std::cell::RefCell;

use smallvec::SmallVec;

use self::open::Open;
pub use self::plan::Plan;
use self::products::Factorisations;
use self::scratch::{LastCard, Scratch};
use self::shifts::BLOCK;
use self::slots::Slots;
use self::tables::Tables;
use super::hands::{Cards, Stock};
use crate::Limit;
use crate::base::bits;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;
use crate::numbers::rules::Op;
use crate::numbers::{Rules, Steps, Usage};

/// A set of targets.
pub type Targets = SmallVec<[u64; 18]>;

pub struct Sieve<'a> {
    stock: &'a Stock,
    rules: Rules,
    plan: Plan,
    tables: Tables<'a>,
    last_cards: Vec<LastCard>,
    factorisations: Factorisations,
    /// What each hand reaches in a last step with a single card, or without some card.
    slots: Slots,
}

impl<'a> Sieve<'a> {
    pub fn new(plan: Plan, stock: &'a Stock, rules: Rules, meter: &Meter) -> Result<Self, Limit> {
        let parts = stock.count(plan.size - 1) as usize;
        meter.claim(parts.saturating_mul(size_of::<Cards>()))?;
        let slots = Slots::new(&plan, stock, meter)?;
        let last_card = |&(number, _): &(i64, _)| LastCard::new(number as u64, plan.last_target);
        let sieve = Self {
            stock,
            rules,
            plan,
            tables: Tables::new(plan, stock, rules, meter)?,
            last_cards: stock.0.iter().map(last_card).collect(),
            factorisations: Factorisations::new(&plan, meter)?,
            slots,
        };
        let mut parts: Vec<Cards> = stock.hands(plan.size - 1).collect();
        // A hand's higher cards reach the most, and leave the fewest targets for its other parts.
        parts.reverse();
        meter.map("listing values", true, &parts, |part| {
            thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
            meter.check().map(|()| {
                SCRATCH.with_borrow_mut(|scratch| {
                    vectorised(
                        #[inline(always)]
                        || sieve.pass_on(part, scratch),
                    )
                })
            })
        })?;
        Ok(sieve)
    }

    /// Whether a positive target that the sieve does not reach cannot be made at all.
    pub fn is_complete(&self) -> bool {
        matches!(self.rules.steps, Steps::Whole | Steps::Positive) && self.plan.ceiling.is_none()
    }

    /// The positive targets that the sieve does not reach with a hand.
    pub fn unreached(&self, hand: &[u32]) -> Targets {
        let mut targets = self.slots.none_reached();
        self.slots.load(self.tables.ranks.of(hand), &mut targets);
        if !is_full(&targets) {
            vectorised(
                #[inline(always)]
                || self.join_larger_parts(hand, &mut targets),
            );
        }
        targets.iter_mut().for_each(|word| *word = !*word);
        targets
    }

    /// Combines a part that is one card short with each card that completes it.
    #[inline(always)]
    fn pass_on(&self, part: &[u32], scratch: &mut Scratch) {
        let cards = (0..self.stock.0.len() as u32).filter(|&card| self.stock.has_left(part, card));
        let mut hands = SmallVec::<[(u32, usize); 32]>::new();
        for card in cards {
            let rank = self.tables.ranks.with(part, card);
            self.slots.prefetch(rank);
            hands.push((card, rank));
        }
        let splits = self.tables.splits(part, 1);
        steps::each_value(self.rules, &splits, scratch.refill(&self.plan));
        let largest = plan::largest_value(part.iter().map(|&card| self.stock.number(card) as u64));
        let mut values = scratch.values(&self.plan, steps::keeps_zero(self.rules), largest);
        let may_leave_cards = self.rules.usage == Usage::Any;
        if may_leave_cards {
            for (few, many) in &splits {
                bits::insert_all(&mut values.low, few.low.bits());
                bits::insert_all(&mut values.low, many.low.bits());
            }
        }
        let reached = &mut self.slots.none_reached()[..];
        for (card, rank) in hands {
            self.slots.load(rank, reached);
            if is_full(reached) {
                continue;
            }
            if may_leave_cards {
                bits::insert_all(reached, &values.low);
            }
            values.step_with(&self.last_cards[card as usize], self.rules.ops, reached);
            self.slots.store(rank, reached);
        }
    }

    /// Adds what a hand makes in a last step between two parts of several cards. The steps that
    /// cost the same for any number of open targets come first.
    #[inline(always)]
    fn join_larger_parts(&self, hand: &[u32], reached: &mut [u64]) {
        let (splits, ops) = (self.tables.splits(hand, 2), self.rules.ops);
        splits.iter().for_each(|(_, many)| many.prefetch());
        for (index, words) in reached.chunks_mut(BLOCK).enumerate() {
            let mut block = [0; BLOCK];
            // The smaller tables go first, while the larger ones are being fetched.
            for (few, many) in splits.iter().rev() {
                many.low.shift(few.picked().terms, ops, BLOCK * index, &mut block);
            }
            bits::insert_all(words, &block);
        }
        if ops.has(Op::Mul) && !is_full(reached) {
            self.factorisations.multiply(&splits, reached);
        }
        let Some(mut open) = Open::new(reached) else { return };
        for (few, many) in splits {
            open.subtract_and_divide(ops, few.picked(), many.picked());
        }
    }
}

#[inline(always)]
fn is_full(reached: &[u64]) -> bool {
    reached.iter().all(|&word| word == u64::MAX)
}
