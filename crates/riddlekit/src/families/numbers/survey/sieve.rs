//! Every positive target that each hand of a pool makes through whole numbers, all at once.
//!
//! Parts that are two or more cards short of a hand get a full table, shared by all hands. A part
//! that is one card short would take too much room, so its values are marked in a scratch array and
//! passed straight on to each hand that it belongs to.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;

use super::hands::{Cards, Ranks, Stock};
use super::whole::{Span, Table, steps};
use crate::Limit;
use crate::base::bits;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;
use crate::numbers::rules::Op;
use crate::numbers::{Deal, Ops, Rules, Steps, Usage};

/// The most bytes in the scratch array, which must be cleared for every part.
const MOST_SCRATCH: u64 = 1 << 20;

/// Beyond this size the shared tables grow too large.
const MOST_CARDS: usize = 7;

/// A set of targets.
pub type Targets = SmallVec<[u64; 16]>;

pub struct Sieve<'a> {
    stock: &'a Stock,
    ranks: Ranks,
    rules: Rules,
    size: usize,
    span: Span,
    /// The targets, as bits.
    wanted: Targets,
    /// By size less one, and rank.
    tables: Vec<Vec<Table>>,
    /// For each hand by rank, what it reaches in a last step with a single card.
    by_last_card: Vec<AtomicU64>,
}

impl<'a> Sieve<'a> {
    /// Whether the sieve can take a deal, and would be quicker than a search for each target.
    pub fn suits(deal: &Deal, stock: &Stock) -> bool {
        let (least, most) = (*deal.targets.start().max(&1), *deal.targets.end());
        let (lowest, highest) = (stock.0[0].0, stock.0[stock.0.len() - 1].0);
        (3..=MOST_CARDS).contains(&deal.size)
            && most >= least.saturating_add(7)
            && lowest >= 1
            && (most as u64).saturating_mul(highest as u64) <= MOST_SCRATCH
            // No value is larger than this, and below 2^52 doubles find exact quotients.
            && (highest as f64 + 1.0).powi(deal.size as i32) < 4e15
    }

    pub fn new(deal: &Deal, stock: &'a Stock, rules: Rules, meter: &Meter) -> Result<Self, Limit> {
        let (least, most) = (*deal.targets.start().max(&1) as u64, *deal.targets.end() as u64);
        let mut wanted = Targets::from_elem(0, bits::words_for(most));
        (least..=most).for_each(|target| bits::insert(&mut wanted, target));
        let ranks = Ranks::new(stock.0.len(), deal.size);
        let words = ranks.count(deal.size).saturating_mul(wanted.len());
        let parts = ranks.count(deal.size - 1).saturating_mul(size_of::<Cards>());
        meter.claim(words.saturating_mul(8).saturating_add(parts))?;
        let by_last_card = std::iter::repeat_with(AtomicU64::default).take(words).collect();
        let mut sieve = Self {
            stock,
            ranks,
            rules,
            size: deal.size,
            span: Span { least, most, ops: rules.ops },
            wanted,
            tables: Vec::new(),
            by_last_card,
        };
        for size in 1..=deal.size - 2 {
            let parts: Vec<Cards> = stock.hands(size).collect();
            let built =
                meter.map("listing values", true, &parts, |part| sieve.table(part, meter))?;
            let mut tables = vec![Table::default(); sieve.ranks.count(size)];
            parts.iter().zip(built).for_each(|(part, table)| tables[sieve.ranks.of(part)] = table);
            sieve.tables.push(tables);
        }
        let parts: Vec<Cards> = stock.hands(deal.size - 1).collect();
        meter.map("listing values", true, &parts, |part| {
            thread_local!(static SCRATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
            meter.check().map(|()| {
                SCRATCH.with_borrow_mut(|made| {
                    vectorised(
                        #[inline(always)]
                        || sieve.pass_on(part, made),
                    )
                })
            })
        })?;
        Ok(sieve)
    }

    /// The positive targets that a hand cannot make.
    #[inline(always)]
    pub fn unreached(&self, hand: &[u32]) -> Targets {
        let mut reached: Targets = self.slot(hand).iter().map(|word| word.load(Relaxed)).collect();
        let splits = self.splits(hand, 2);
        if self.rules.usage == Usage::Any {
            hand.iter().for_each(|&card| bits::insert_all(&mut reached, &self.of(&[card]).low));
            for (few, many) in &splits {
                bits::insert_all(&mut reached, &few.low);
                bits::insert_all(&mut reached, &many.low);
            }
        }
        for (few, many) in splits {
            if reached.iter().zip(&self.wanted).all(|(word, wanted)| wanted & !word == 0) {
                break;
            }
            for (&known, &ops) in few.values.iter().zip(&few.needed) {
                self.span.combine(known, ops, many, &mut reached);
            }
        }
        reached.iter().zip(&self.wanted).map(|(word, wanted)| wanted & !word).collect()
    }

    fn of(&self, part: &[u32]) -> &Table {
        &self.tables[part.len() - 1][self.ranks.of(part)]
    }

    fn slot(&self, hand: &[u32]) -> &[AtomicU64] {
        &self.by_last_card[self.ranks.of(hand) * self.wanted.len()..][..self.wanted.len()]
    }

    fn allows_zero(&self) -> bool {
        self.rules.steps != Steps::Positive
    }

    /// The tables of both sides of each distinct split, the smaller side first.
    fn splits(&self, hand: &[u32], least_side: usize) -> SmallVec<[(&Table, &Table); 32]> {
        let repeats = (1..hand.len()).filter(|&place| hand[place] == hand[place - 1]);
        let repeats = repeats.fold(0u64, |mask, place| mask | 1 << place);
        let cards = |mask: u64| {
            let mut cards = [0; MOST_CARDS];
            cards
                .iter_mut()
                .zip(bits::ones(mask))
                .for_each(|(card, place)| *card = hand[place as usize]);
            cards
        };
        let all = (1u64 << hand.len()) - 1;
        let mut splits = SmallVec::new();
        // Of equal cards, a side takes the first ones.
        for mask in (1..all).filter(|mask| mask & repeats & !(mask << 1) == 0) {
            let size = mask.count_ones() as usize;
            if size < least_side || 2 * size > hand.len() {
                continue;
            }
            let (few, many) = (cards(mask), cards(all ^ mask));
            let (few, many) = (&few[..size], &many[..hand.len() - size]);
            if few.len() < many.len() || few <= many {
                let (a, b) = (self.of(few), self.of(many));
                let turn = few.len() == many.len() && a.values.len() > b.values.len();
                splits.push(if turn { (b, a) } else { (a, b) });
            }
        }
        splits
    }

    /// Shows `made` the result of every last step on a part, or `u64::MAX` for a dead end.
    #[inline(always)]
    fn each_value(&self, part: &[u32], mut made: impl FnMut(Op, u64)) {
        let ops = self.rules.ops;
        for (few, many) in self.splits(part, 1) {
            for &known in &few.values {
                // With the operations a constant, the usual loop has no branch.
                if ops == Ops::default() {
                    many.values.iter().for_each(|&b| steps(Ops::default(), known, b, &mut made));
                } else {
                    many.values.iter().for_each(|&b| steps(ops, known, b, &mut made));
                }
            }
        }
    }

    fn table(&self, part: &[u32], meter: &Meter) -> Result<Table, Limit> {
        meter.check()?;
        // Far enough that any target plus any operand up to the last target is within it.
        let mut low = vec![0; 2 * self.wanted.len() + 1];
        let (end, mut high) = (64 * low.len() as u64, Vec::new());
        let mut keep = |value| match value {
            u64::MAX => {}
            _ if value < end => bits::insert(&mut low, value),
            _ => high.push(value),
        };
        if let [card] = part {
            keep(self.stock.number(*card) as u64);
        }
        self.each_value(part, |_, value| keep(value));
        low[0] &= !u64::from(!self.allows_zero());
        high.sort_unstable();
        high.dedup();
        let values: Vec<u64> = bits::members(&low).chain(high).collect();
        meter.claim(8 * (values.capacity() + low.len()) + size_of::<Table>())?;
        let needed =
            if 2 * part.len() <= self.size { self.needed(part, &values) } else { Vec::new() };
        Ok(Table { values, low, needed })
    }

    /// For each value of a part, the operations by which it must be joined to a larger part.
    ///
    /// Adding or subtracting a sum can be done a term at a time, adding first, and so is covered
    /// by a split with a smaller side. The same goes for multiplying or dividing by a product.
    fn needed(&self, part: &[u32], values: &[u64]) -> Vec<Ops> {
        let mut needed = vec![self.rules.ops; values.len()];
        if self.rules.ops == Ops::default() {
            self.each_value(part, |op, value| {
                if let Ok(index) = values.binary_search(&value) {
                    needed[index] = needed[index].without_level_of(op);
                }
            });
        }
        needed
    }

    /// Combines a part that is one card short with each card that completes it.
    #[inline(always)]
    fn pass_on(&self, part: &[u32], made: &mut Vec<u8>) {
        let words = self.wanted.len();
        let highest = self.stock.number(self.stock.0.len() as u32 - 1) as u64;
        let low_words = words + bits::words_for(highest) + 1;
        // One card cannot bring a value down to a target from beyond here, so such values all land
        // on one spare byte at the end.
        let spare = ((self.span.most * highest) as usize + 1).max(64 * low_words);
        made.clear();
        made.resize(spare + 1, 0);
        let made = &mut made[..=spare];
        self.each_value(part, |_, value| made[value.min(spare as u64) as usize] = 1);
        made[0] &= u8::from(self.allows_zero());
        let low: SmallVec<[u64; 32]> =
            made[..64 * low_words].chunks_exact(64).map(bits::packed).collect();
        let values: Vec<u64> = bits::members(&low).collect();
        for card in 0..self.stock.0.len() as u32 {
            let Some(hand) = self.stock.with(part, card) else { continue };
            let (slot, known) = (self.slot(&hand), self.stock.number(card) as u64);
            let mut reached: Targets = slot.iter().map(|word| word.load(Relaxed)).collect();
            if self.rules.usage == Usage::Any {
                bits::insert_all(&mut reached, &low);
            }
            if self.rules.ops.has(Op::Sub) {
                bits::insert_lowered(&mut reached, &low, known);
            }
            self.span.combine_small(known, self.rules.ops, &values, &low, &mut reached);
            for (index, (word, wanted)) in reached.iter_mut().zip(&self.wanted).enumerate() {
                let known_bits = *word;
                if self.rules.ops.has(Op::Div) {
                    for bit in bits::ones(wanted & !known_bits) {
                        *word |=
                            u64::from(made[((64 * index as u64 + bit) * known) as usize]) << bit;
                    }
                }
                if *word != slot[index].load(Relaxed) {
                    slot[index].fetch_or(*word, Relaxed);
                }
            }
        }
    }
}
