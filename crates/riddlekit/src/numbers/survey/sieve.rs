//! Every positive target that each hand of a pool makes through whole numbers, all at once.
//!
//! Parts that are two or more cards short of a hand get a full table, shared by all hands. A part
//! that is one card short would take too much room, so its values are marked in a scratch array and
//! passed straight on to each hand that it belongs to.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;

use super::bits;
use super::hands::{Cards, Ranks, Stock};
use crate::Limit;
use crate::budget::Meter;
use crate::numbers::rules::Op;
use crate::numbers::{Deal, Ops, Rules, Steps, Usage};

/// The most bytes in the scratch array, which must be cleared for every part.
const MOST_SCRATCH: u64 = 1 << 20;

/// A set of targets.
pub type Targets = SmallVec<[u64; 16]>;

/// What a part makes with all its cards: every value in rising order, and the low ones as bits.
#[derive(Clone, Default)]
struct Table {
    values: Vec<u64>,
    low: Vec<u64>,
}

pub struct Sieve<'a> {
    stock: &'a Stock,
    ranks: Ranks,
    rules: Rules,
    least: u64,
    most: u64,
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
        (3..=7).contains(&deal.size)
            && most >= least.saturating_add(7)
            && lowest >= 1
            && (most as u64).saturating_mul(highest as u64) <= MOST_SCRATCH
            // No value is larger than this, and below 2^53 doubles find exact quotients.
            && (highest as f64 + 1.0).powi(deal.size as i32) < 9e15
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
        let mut sieve =
            Self { stock, ranks, rules, least, most, wanted, tables: Vec::new(), by_last_card };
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
            meter.check().map(|()| SCRATCH.with_borrow_mut(|made| sieve.pass_on(part, made)))
        })?;
        Ok(sieve)
    }

    /// The positive targets that a hand cannot make.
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
            few.values.iter().for_each(|&known| self.combine(known, many, &mut reached));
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

    /// The tables of both sides of each distinct split, the shorter table first.
    fn splits(&self, hand: &[u32], least_side: usize) -> SmallVec<[(&Table, &Table); 32]> {
        let repeats = (1..hand.len()).filter(|&place| hand[place] == hand[place - 1]);
        let repeats = repeats.fold(0u64, |mask, place| mask | 1 << place);
        let cards = |mask: u64| bits::ones(mask).map(|place| hand[place as usize]).collect();
        let all = (1u64 << hand.len()) - 1;
        let mut splits = SmallVec::new();
        // Of equal cards, a side takes the first ones.
        for mask in (1..all).filter(|mask| mask & repeats & !(mask << 1) == 0) {
            let size = mask.count_ones() as usize;
            if size < least_side || 2 * size > hand.len() {
                continue;
            }
            let (few, many): (Cards, Cards) = (cards(mask), cards(all ^ mask));
            if few.len() < many.len() || few <= many {
                let (a, b) = (self.of(&few), self.of(&many));
                splits.push(if a.values.len() <= b.values.len() { (a, b) } else { (b, a) });
            }
        }
        splits
    }

    /// Shows `made` the result of every last step on a part, or `u64::MAX` for a dead end.
    #[inline(always)]
    fn each_value(&self, part: &[u32], mut made: impl FnMut(u64)) {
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
        self.each_value(part, keep);
        low[0] &= !u64::from(!self.allows_zero());
        high.sort_unstable();
        high.dedup();
        let values: Vec<u64> = bits::members(&low).chain(high).collect();
        meter.claim(8 * (values.capacity() + low.len()) + size_of::<Table>())?;
        Ok(Table { values, low })
    }

    /// Combines a part that is one card short with each card that completes it.
    fn pass_on(&self, part: &[u32], made: &mut Vec<u8>) {
        let words = self.wanted.len();
        let highest = self.stock.number(self.stock.0.len() as u32 - 1) as u64;
        let low_words = words + bits::words_for(highest) + 1;
        // One card cannot bring a value down to a target from beyond here, so such values all land
        // on one spare byte at the end.
        let spare = ((self.most * highest) as usize + 1).max(64 * low_words);
        made.clear();
        made.resize(spare + 1, 0);
        let made = &mut made[..=spare];
        self.each_value(part, |value| made[value.min(spare as u64) as usize] = 1);
        made[0] &= u8::from(self.allows_zero());
        let low: SmallVec<[u64; 32]> =
            made[..64 * low_words].chunks_exact(64).map(packed).collect();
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
            self.combine_small(known, &values, &low, &mut reached);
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

    /// Marks what one known value makes with each value of a table.
    #[inline(always)]
    fn combine(&self, known: u64, many: &Table, reached: &mut [u64]) {
        let values = &many.values[..];
        let between = |least: u64, most: u64| {
            let start = values.partition_point(|&value| value < least);
            values[start..].iter().copied().take_while(move |&value| value <= most)
        };
        self.combine_small(known, values, &many.low, reached);
        if self.rules.ops.has(Op::Sub) && known <= self.most {
            bits::insert_lowered(reached, &many.low, known);
        } else if self.rules.ops.has(Op::Sub) {
            between(known, known + self.most)
                .for_each(|value| bits::insert(reached, value - known));
        }
        let least = known.saturating_mul(self.least);
        if self.rules.ops.has(Op::Div) && known > 0 && values.last().is_some_and(|&b| b >= least) {
            let dividends = between(least, known.saturating_mul(self.most));
            dividends.for_each(|value| mark_quotient(reached, value, known));
        }
    }

    /// The steps that need no operand larger than the known one or the last target: the sum, the
    /// product, and the known value less the other or over it.
    #[inline(always)]
    fn combine_small(&self, known: u64, values: &[u64], low: &[u64], reached: &mut [u64]) {
        let ops = self.rules.ops;
        if ops.has(Op::Add) {
            bits::insert_raised(reached, low, known);
        }
        if ops.has(Op::Mul) {
            let products = values.iter().map(|&value| known * value);
            products
                .take_while(|&made| made <= self.most)
                .for_each(|made| bits::insert(reached, made));
        }
        if known < self.least {
            return;
        }
        if ops.has(Op::Sub) {
            let start = values.partition_point(|&value| value + self.most < known);
            let subtrahends =
                values[start..].iter().take_while(|&&value| value + self.least <= known);
            subtrahends.for_each(|&value| bits::insert(reached, known - value));
        }
        if ops.has(Op::Div) {
            let largest = known / self.least;
            let divisors = values.iter().take_while(|&&value| value <= largest);
            divisors
                .filter(|&&value| value > 0)
                .for_each(|&value| mark_quotient(reached, known, value));
        }
    }
}

/// Shows `made` each whole result of two values, or `u64::MAX` where there is none.
#[inline(always)]
fn steps(ops: Ops, a: u64, b: u64, made: &mut impl FnMut(u64)) {
    let (high, low) = (a.max(b), a.min(b));
    if ops.has(Op::Add) {
        made(high + low);
    }
    if ops.has(Op::Sub) {
        made(high - low);
    }
    if ops.has(Op::Mul) {
        made(high * low);
    }
    if ops.has(Op::Div) {
        made(match low {
            0 if high > 0 => 0,
            0 => u64::MAX,
            _ => quotient(high, low),
        });
    }
}

/// The exact quotient, or `u64::MAX`. Both operands are below 2^53, so a double finds it if it is
/// whole, and does so faster than integer division.
#[inline(always)]
fn quotient(dividend: u64, divisor: u64) -> u64 {
    let guess = (dividend as i64 as f64 / divisor as i64 as f64) as i64 as u64;
    std::hint::select_unpredictable(guess * divisor == dividend, guess, u64::MAX)
}

#[inline(always)]
fn mark_quotient(reached: &mut [u64], dividend: u64, divisor: u64) {
    let value = quotient(dividend, divisor);
    let fits = value < 64 * reached.len() as u64;
    let value = std::hint::select_unpredictable(fits, value, 0);
    reached[(value / 64) as usize] |= u64::from(fits) << (value % 64);
}

/// 64 bytes of 0 or 1, as the bits of a word.
fn packed(bytes: &[u8]) -> u64 {
    // The product gathers the low bit of each of eight bytes in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
}
